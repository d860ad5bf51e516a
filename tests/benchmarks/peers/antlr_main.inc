// ANTLR's C++ runtime: `PROGRAM ll|sll INPUT`. The macros LEXER, PARSER and START name what ANTLR
// has generated. `ll` is its default. `sll` tries its faster prediction first.
#include <antlr4-runtime.h>

#include <vector>

#include "../documents.hpp"

namespace {

using antlr4::atn::PredictionMode;
using antlr4::tree::ParseTree;

bool is_end(ParseTree* node) {
    auto* leaf = dynamic_cast<antlr4::tree::TerminalNode*>(node);
    return leaf != nullptr && leaf->getSymbol()->getType() == antlr4::Token::EOF;
}

void add_tree(ParseTree* root, std::uint64_t& hash) {
    for (std::vector<ParseTree*> to_visit{root}; !to_visit.empty();) {
        ParseTree* node = to_visit.back();
        to_visit.pop_back();
        const std::size_t size = to_visit.size();
        std::remove_copy_if(node->children.rbegin(), node->children.rend(), std::back_inserter(to_visit), is_end);
        const bool is_token = antlr4::tree::TerminalNode::is(node);
        hash = bench::tree_hash(hash, is_token ? 0 : to_visit.size() - size + 1);
    }
}

ParseTree* parse(PARSER& parser, PredictionMode mode) {
    parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(mode);
    try {
        return parser.START();
    } catch (const antlr4::ParseCancellationException&) {
        if (mode == PredictionMode::LL) throw;
        parser.reset();
        return parse(parser, PredictionMode::LL);
    }
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const PredictionMode mode = std::string_view(argv[1]) == "sll" ? PredictionMode::SLL : PredictionMode::LL;
    const std::string input = bench::read_file(argv[2]);
    return bench::measure_documents(input, [&](std::string_view document, std::uint64_t* hash) {
        antlr4::ANTLRInputStream characters(document);
        LEXER lexer(&characters);
        antlr4::CommonTokenStream tokens(&lexer);
        PARSER parser(&tokens);
        parser.removeErrorListeners();
        parser.setErrorHandler(std::make_shared<antlr4::BailErrorStrategy>());
        ParseTree* tree = parse(parser, mode);
        if (hash != nullptr) add_tree(tree, *hash);
    });
}
