#include "plyx/detail/twin.hpp"

#include <algorithm>

#include "api/built.hpp"

namespace plyx::detail {

Twin Twin::recognizer_of(const ParserBase& parser) {
    const Built& model = *Built::of(parser);
    const auto twin = std::make_shared<Built>(model, model.language);
    const Grammar& grammar = twin->grammar();
    // Only a tree can hold an ambiguity, which is no error.
    if (grammar.algorithm == Algorithm::glr) {
        twin->bind_tree(TreeKind::compact);
        return Twin(twin);
    }
    RuleSemantics nothing{.layout =
                              SlotLayout(std::vector<const ValueType*>(grammar.symbol_count()))};
    for (const Rule& rule : grammar.rules)
        nothing.calls.add({.rule = &rule, .symbol = grammar.number(rule.lhs)});
    twin->bind_actions(std::move(nothing));
    return Twin(twin);
}

Twin Twin::for_editor(const ParserBase& parser) {
    const Built& model = *Built::of(parser);
    Language language = model.language;
    for (Nonterminal& nonterminal : language.grammar.nonterminals) {
        if (nonterminal.role == Nonterminal::Role::written &&
            std::ranges::count(language.hints.outlined, rule_name_of(nonterminal.name),
                               &EditorHint::symbol) != 0) {
            nonterminal.kept = true;
        }
    }
    const auto twin = std::make_shared<Built>(model, std::move(language), /*with_trivia=*/true);
    twin->bind_tree(TreeKind::compact);
    return Twin(twin);
}

const Language& Twin::language() const {
    return built_->language;
}

Twin::Outcome Twin::parse(const Source& source, const Options& options) const {
    struct Receiver : ResultBase {
        std::optional<Tree> tree;
    } result;
    result.receive = [](ResultBase& /*result*/, void* /*nothing*/) {};
    if (built_->tree_kind) {
        result.receive = [](ResultBase& to, void* tree) {
            static_cast<Receiver&>(to).tree = std::move(*static_cast<Tree*>(tree));
        };
    }
    parse_into(result, source, options);
    return {std::move(result.diagnostics), std::move(result.tree)};
}

}  // namespace plyx::detail
