#include "tables/language_soundness.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace plyx::detail {
namespace {

bool has_role(const Grammar& grammar, SymbolId symbol, Nonterminal::Role role) {
    return !symbol.is_terminal() && grammar.nonterminals[symbol.nonterminal()].role == role;
}

bool is_helper(const Grammar& grammar, SymbolId symbol) {
    return has_role(grammar, symbol, Nonterminal::Role::repetition);
}

bool shape_fits(const Grammar& grammar, const Rule& rule, const Shape& shape) {
    if (std::size_t{shape.first} + shape.count > rule.rhs.size()) return false;
    if (shape.tail_item) {
        return shape.count == 1 &&
               has_role(grammar, rule.rhs[shape.first], Nonterminal::Role::tail) &&
               std::ranges::all_of(
                   grammar.nonterminals[rule.rhs[shape.first].nonterminal()].rules,
                   [&](RuleId id) { return *shape.tail_item < grammar.rules[id].items.size(); });
    }
    for (const Shape& part : shape.parts) {
        if (!shape_fits(grammar, rule, part)) return false;
    }
    switch (shape.kind) {
        case Shape::Kind::symbol:
            return shape.count == 1 && shape.parts.empty();
        case Shape::Kind::option:
            return shape.parts.size() <= 1;
        case Shape::Kind::repetition:
            return shape.count == 0 || is_helper(grammar, rule.rhs[shape.first]);
        case Shape::Kind::group:
            return true;
    }
    return false;
}

bool items_fit(const Grammar& grammar, const Rule& rule) {
    for (const Shape& item : rule.items) {
        if (!shape_fits(grammar, rule, item)) return false;
    }
    return rule.alternative.has_value() == grammar.nonterminals[rule.lhs].is_written() &&
           (!is_helper(grammar, rule.lhs) || rule.items.size() == 1);
}

// Whether the steps leave just the left-hand side of all the rule's symbols.
bool steps_fit(const Grammar& grammar, const Rule& rule) {
    std::vector<SymbolId> stack;
    std::size_t taken = 0;
    for (const auto [step, end] : rule.steps) {
        if (step >= grammar.before_inlining.size() || end > rule.rhs.size()) return false;
        while (taken < end) stack.push_back(rule.rhs[taken++]);
        const Rule& reduced = grammar.before_inlining[RuleId(step)];
        if (reduced.rhs.size() > stack.size() ||
            !std::equal(reduced.rhs.rbegin(), reduced.rhs.rend(), stack.rbegin()))
            return false;
        stack.resize(stack.size() - reduced.rhs.size());
        stack.emplace_back(reduced.lhs);
    }
    return taken == rule.rhs.size() && stack.size() == 1 && stack[0] == rule.lhs;
}

bool marks_fit(const Grammar& grammar, const Rule& rule) {
    const auto is_label = [&](std::uint32_t label) { return label <= grammar.labels.size(); };
    return (rule.leaves.empty() || rule.leaves.size() == rule.rhs.size()) &&
           std::ranges::all_of(rule.labels, is_label) &&
           (!rule.node || *rule.node < grammar.node_names.size());
}

bool accepts(const Rule& rule, NonterminalId start) {
    return rule.lhs == NonterminalId(0) && rule.rhs.size() == 2 && rule.rhs[0] == start &&
           rule.rhs[1] == end_terminal;
}

bool rule_is_sound(const Grammar& grammar, RuleId id) {
    const Rule& rule = grammar.rules[id];
    if (id.index < grammar.starts.size() && !accepts(rule, grammar.starts[id.index])) return false;
    if (!marks_fit(grammar, rule)) return false;
    if (!grammar.before_inlining.empty()) return steps_fit(grammar, rule);
    return rule.steps.empty() && items_fit(grammar, rule);
}

bool grammar_is_sound(const Grammar& grammar) {
    if (!grammar.terminals.has(error_terminal) || grammar.rules.size() < grammar.starts.size() ||
        grammar.rules.empty() != grammar.starts.empty()) {
        return false;
    }
    for (const RuleId id : grammar.rules.ids()) {
        if (!rule_is_sound(grammar, id)) return false;
    }
    for (const Rule& rule : grammar.before_inlining) {
        if (!rule.steps.empty() || !items_fit(grammar, rule)) return false;
    }
    for (const NonterminalId id : grammar.nonterminals.ids()) {
        for (const RuleId rule : grammar.nonterminals[id].rules) {
            if (grammar.rules[rule].lhs != id) return false;
        }
    }
    return true;
}

bool lexicon_is_sound(const Lexicon& lexicon, const Bindings& bindings, const Log& log) {
    const auto has_code = [&](const auto& entries, std::optional<std::size_t> index) {
        return index && *index < entries.size() && entries[*index] &&
               log[*entries[*index]].has_code;
    };
    const auto is_rule = [&](const TokenRule& rule) {
        return (!rule.definition || *rule.definition < bindings.tokens.size()) &&
               (!rule.has_callback || rule.definition);
    };
    const auto is_state = [&](const LexerState& state) {
        return (!state.error_handler || has_code(bindings.error_handlers, state.error_handler)) &&
               (!state.eof_handler || has_code(bindings.eof_handlers, state.eof_handler));
    };
    return bindings.callbacks.size() == bindings.tokens.size() && !lexicon.states.empty() &&
           std::ranges::all_of(lexicon.rules, is_rule) &&
           std::ranges::all_of(lexicon.states, is_state);
}

}  // namespace

bool is_sound(const Language& language, const Bindings& bindings, const Log& log) {
    return language.lexicon.terminal_count == language.grammar.terminals.size() &&
           grammar_is_sound(language.grammar) && lexicon_is_sound(language.lexicon, bindings, log);
}

}  // namespace plyx::detail
