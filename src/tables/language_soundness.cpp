#include "tables/language_soundness.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

bool is_helper(const Grammar& grammar, SymbolId symbol) {
    return !symbol.is_terminal() &&
           grammar.nonterminals[symbol.nonterminal()].role == Nonterminal::Role::repetition;
}

bool shape_fits(const Grammar& grammar, const Rule& rule, const Shape& shape) {
    if (std::size_t{shape.first} + shape.count > rule.rhs.size()) return false;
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

bool rule_is_sound(const Grammar& grammar, RuleId id) {
    const Rule& rule = grammar.rules[id];
    if (id.index < grammar.starts.size()) {
        return rule.lhs == NonterminalId(0) && rule.rhs.size() == 2 &&
               rule.rhs[0] == grammar.starts[id.index] && rule.rhs[1] == end_terminal;
    }
    for (const Shape& item : rule.items) {
        if (!shape_fits(grammar, rule, item)) return false;
    }
    return !is_helper(grammar, rule.lhs) || (!rule.alternative && rule.items.size() == 1);
}

bool grammar_is_sound(const Grammar& grammar) {
    if (!grammar.terminals.has(error_terminal) || grammar.rules.size() < grammar.starts.size() ||
        grammar.rules.empty() != grammar.starts.empty()) {
        return false;
    }
    for (const RuleId id : grammar.rules.ids()) {
        if (!rule_is_sound(grammar, id)) return false;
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
    return !lexicon.states.empty() && std::ranges::all_of(lexicon.rules, is_rule) &&
           std::ranges::all_of(lexicon.states, is_state);
}

}  // namespace

bool is_sound(const Language& language, const Bindings& bindings, const Log& log) {
    return language.lexicon.terminal_count == language.grammar.terminals.size() &&
           grammar_is_sound(language.grammar) && lexicon_is_sound(language.lexicon, bindings, log);
}

}  // namespace plyx::detail
