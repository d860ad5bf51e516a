#include "runtime/values/missing_actions.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "runtime/values/fit.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// The terminals among `symbols`, and inside the repetitions and tails among them.
std::set<TerminalId> terminals_in(const Grammar& grammar, std::span<const SymbolId> symbols) {
    std::set<TerminalId> terminals;
    std::set<SymbolId> seen;
    for (std::vector waiting(symbols.begin(), symbols.end()); !waiting.empty();) {
        const SymbolId symbol = waiting.back();
        waiting.pop_back();
        if (symbol.is_terminal()) {
            terminals.insert(symbol.terminal());
        } else if (grammar.nonterminals[symbol.nonterminal()].holds_items() &&
                   seen.insert(symbol).second) {
            for (const RuleId id : grammar.nonterminals[symbol.nonterminal()].rules) {
                const std::vector<SymbolId>& inner = grammar.rules[id].rhs;
                waiting.insert(waiting.end(), inner.begin(), inner.end());
            }
        }
    }
    return terminals;
}

// If the value that the rule passes on is that of its own left-hand side, as in `e : '-' e`,
// returns the index of that symbol.
std::optional<std::size_t> passed_lhs(const Rule& rule) {
    const Shape* item = passed_item(rule);
    if (item == nullptr || !unwrapped(*item).is_plain_symbol()) return std::nullopt;
    const std::size_t index = unwrapped(*item).first;
    return rule.rhs[index] == rule.lhs ? std::optional(index) : std::nullopt;
}

// Terminals on both sides are brackets, and one `,` or `;` at the end is a terminator. Anything
// else is a prefix or a postfix operator.
bool drops_operator(const Grammar& grammar, const Rule& rule, std::size_t operand) {
    if (operand > 0) return operand + 1 == rule.rhs.size();
    const auto after = std::span(rule.rhs).subspan(1);
    return after.size() > 1 ||
           std::ranges::any_of(terminals_in(grammar, after), [&](TerminalId terminal) {
               return grammar.name(terminal) != "','" && grammar.name(terminal) != "';'";
           });
}

}  // namespace

bool only_wraps_an_item(const Grammar& grammar, const Rule& rule) {
    if (rule.items.size() == 1) return true;
    if (rule.items.size() != 3 || passed_item(rule) != &rule.items[1] || rule.rhs.empty())
        return false;
    const std::string& opener = grammar.name(rule.rhs.front());
    return opener == "'('" || opener == "'['" || opener == "'{'";
}

void report_missing_actions(const Grammar& grammar, const RuleCode& code,
                            const std::vector<const ValueType*>& types, Diagnostics& diagnostics) {
    // If some `-> name`s of a rule have actions, one without an action is probably an oversight.
    IdVector<NonterminalId, bool> has_named_actions(grammar.nonterminals.size());
    for (const RuleId id : grammar.rules.ids()) {
        const Action* action = code.actions[id];
        if (action != nullptr && grammar.rules[id].node && is_given_by_name(*action))
            has_named_actions[grammar.rules[id].lhs] = true;
    }
    std::set<AlternativeId> reported;
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        if (!rule.alternative || rule.fails() || code.actions[id] != nullptr) continue;
        const bool has_value = types[grammar.number(rule.lhs)] != nullptr;
        const auto operand = has_value ? passed_lhs(rule) : std::nullopt;
        const bool is_left_out =
            rule.node && has_named_actions[rule.lhs] && !only_wraps_an_item(grammar, rule);
        const bool loses_value =
            operand && (is_left_out || drops_operator(grammar, rule, *operand));
        if (!loses_value && (has_value || !is_left_out)) continue;
        // An input that reaches `error` is reported anyway.
        if (terminals_in(grammar, rule.rhs).contains(error_terminal)) continue;
        if (!reported.insert(*rule.alternative).second) continue;

        const std::string& lhs = grammar.name(rule.lhs);
        if (loses_value) {
            diagnostics
                .error(rule.place, "no-action",
                       compose("`{}` needs an action: without one it passes on the inner '{}' as "
                               "it is",
                               written_rule(grammar, rule), lhs))
                .notes.emplace_back(
                    "if that is meant, give it an action that returns its argument");
        } else {
            diagnostics.warning(
                rule.place, "no-action",
                compose("`-> {}` has no action, though other names in '{}' have one",
                        grammar.node_names[rule.node.value()], lhs),
                {lhs, grammar.node_names[rule.node.value()]});
        }
    }
}

}  // namespace plyx::detail
