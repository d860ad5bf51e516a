#include "runtime/generated/twins/compare.hpp"

#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "api/compiled_grammar.hpp"
#include "runtime/generated/twins/languages.hpp"

namespace generated_test {
namespace {

using plyx::detail::CompiledGrammar;

// Stands in for the generated class of a typed tree, and shows all its nodes.
struct AnyAst {
    static inline std::uint64_t fingerprint = 0;

    explicit AnyAst(plyx::detail::KnownNode<plyx::Tree> known) : tree(std::move(known.node)) {}

    plyx::Tree tree;
};

struct Parsers {
    Parsers(const Language& language, const plyx::Tables* tables)
        : trees{language.spec.build_tree({.tables = tables, .cache = false})} {
        if (tables != nullptr && !trees[0].is_generated())
            throw std::logic_error("no code is used");
        if (language.has_actions)
            typed = language.spec.build<Value>({.tables = tables, .cache = false});
        if (language.kind != Language::Kind::statements) return;
        trees.push_back(
            language.spec.build_tree({.tables = tables, .cache = false, .raw_tree = true}));
        if (!language.is_for_typed_tree) return;
        const CompiledGrammar& built = *CompiledGrammar::of(trees[0]);
        AnyAst::fingerprint = plyx::detail::AstSchema(built.grammar()).fingerprint;
        const std::string bytes = serialize(built.tables, built.key);
        with_classes = plyx::detail::AstAccess::build<AnyAst>(
            language.spec, {}, tables != nullptr ? *tables : plyx::Tables(bytes));
        if (with_classes->is_generated() != (tables != nullptr))
            throw std::logic_error("the twins are alike");
    }

    std::vector<plyx::Parser<plyx::Tree>> trees;
    std::optional<plyx::Parser<Value>> typed;
    std::optional<plyx::Parser<AnyAst>> with_classes;
};

const Parsers& parsers_of(std::size_t number, bool is_generated) {
    static std::map<std::pair<std::size_t, bool>, Parsers> all;
    return all
        .try_emplace({number, is_generated}, languages()[number],
                     is_generated ? generated_tables()[number] : nullptr)
        .first->second;
}

void show(std::ostream& out, const Value& value) {
    out << value.text;
}

void show(std::ostream& out, const plyx::Tree& tree) {
    if (tree.readings() > 1) return;
    tree.walk([&](plyx::Tree::Node node) {
        out << node.label() << '=' << node.symbol() << '/' << node.size() << ':'
            << node.span().begin << '-' << node.span().end << ' ';
    });
}

void show(std::ostream& out, const AnyAst& ast) {
    show(out, ast.tree);
    for (const plyx::Comment& comment : plyx::detail::all_comments(ast.tree.root()))
        out << comment.text();
}

template <class T>
void show(std::ostream& out, const plyx::Result<T>& result) {
    if (result.has_value()) show(out, result.value());
    for (const plyx::Diagnostic& error : result.diagnostics()) out << error;
    out << '\n' << result.incomplete() << '\n' << std::exchange(events, "");
}

std::string observe(const Parsers& parsers, std::string_view text) {
    std::ostringstream out;
    for (const auto& parser : parsers.trees) show(out, parser.try_parse(text));
    if (parsers.with_classes) show(out, parsers.with_classes->try_parse(text));
    if (!parsers.typed) return out.str();
    show(out, parsers.typed->try_parse(text));
    // In a stream, the code stops at the end of each piece.
    constexpr std::size_t piece = 97;
    plyx::Stream<Value> stream = parsers.typed->stream("pieces");
    for (std::size_t at = 0; at < text.size(); at += piece) stream.write(text.substr(at, piece));
    show(out, stream.finish());
    return out.str();
}

}  // namespace

Observations observe_twins(std::size_t number, std::string_view text) {
    // The text gets a buffer of just its size, so that AddressSanitizer sees any read outside it.
    const auto buffer = std::make_unique<char[]>(text.size());
    const std::string_view copy(buffer.get(), text.copy(buffer.get(), text.size()));
    const auto observe_one = [&](bool is_generated) {
        const long alive = Value::alive;
        std::string seen = observe(parsers_of(number, is_generated), copy);
        if (Value::alive != alive) throw std::logic_error("a value was not destroyed exactly once");
        return seen;
    };
    return {observe_one(false), observe_one(true)};
}

}  // namespace generated_test
