#include "plyx/detail/derived_parser.hpp"

#include <algorithm>

#include "api/compiled_grammar.hpp"

namespace plyx::detail {

DerivedParser DerivedParser::recognizer_of(const ParserBase& parser) {
    return DerivedParser(CompiledGrammar::of(parser)->recognizer());
}

DerivedParser DerivedParser::for_editor(const ParserBase& parser) {
    const CompiledGrammar& model = *CompiledGrammar::of(parser);
    Language language = model.language;
    for (Nonterminal& nonterminal : language.grammar.nonterminals) {
        if (nonterminal.role == Nonterminal::Role::written &&
            std::ranges::count(language.hints.outlined, rule_name_of(nonterminal.name),
                               &EditorHint::symbol) != 0) {
            nonterminal.kept = true;
        }
    }
    const auto derived =
        std::make_shared<CompiledGrammar>(model, std::move(language), /*with_trivia=*/true);
    derived->bind_tree(TreeKind::compact);
    return DerivedParser(derived);
}

const Language& DerivedParser::language() const {
    return compiled_->language;
}

DerivedParser::Outcome DerivedParser::parse(const Input& input, const Options& options) const {
    struct Receiver : ResultBase {
        std::optional<Tree> tree;
    } result;
    result.receive = [](ResultBase& /*result*/, void* /*nothing*/) {};
    if (compiled_->tree_kind || compiled_->ast) {
        result.receive = [](ResultBase& to, void* tree) {
            static_cast<Receiver&>(to).tree = std::move(*static_cast<Tree*>(tree));
        };
    }
    parse_into(result, input, options);
    return {std::move(result.diagnostics), std::move(result.tree)};
}

}  // namespace plyx::detail
