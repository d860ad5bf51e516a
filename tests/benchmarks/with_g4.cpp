// plyx on a grammar of ANTLR: `with_g4 GRAMMAR START INPUT`.
#include <optional>
#include <plyx/plyx.hpp>

#include "documents.hpp"

int main(int /*argc*/, char** argv) {
    const std::string input = bench::read_file(argv[3]);
    // The first pass builds the parser, so that its memory counts, as that of ANTLR's does.
    std::optional<plyx::Parser<plyx::Tree>> parser;
    return bench::measure_documents(input, [&](std::string_view document, std::uint64_t* hash) {
        if (!parser)
            parser = plyx::Spec::load(argv[1]).build_tree({.raw_tree = true, .start = argv[2]});
        const plyx::Tree tree = parser->parse(document);
        if (hash == nullptr) return;
        tree.walk([&](plyx::Tree::Node node) {
            *hash = bench::tree_hash(*hash, node.is_token() ? 0 : node.size() + 1);
        });
    });
}
