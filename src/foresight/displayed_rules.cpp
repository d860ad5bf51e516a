#include "foresight/displayed_rules.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace plyx::detail {

IdVector<TerminalId, const std::string*> find_displayed_rules(
    const Grammar& grammar, const ParserTables& tables, GraphStack& stacks,
    std::span<const TerminalId> expected) {
    IdVector<TerminalId, bool> is_expected(grammar.terminals.size());
    for (const TerminalId terminal : expected) is_expected[terminal] = true;

    // Its first terminals are no proof: a name can come where no type can. No state knows of an
    // inline rule, though.
    const auto can_come = [&](const DisplayedRule& rule) {
        if (rule.first.empty() || !std::ranges::all_of(rule.first, [&](TerminalId id) -> bool {
                return is_expected[id];
            }))
            return false;
        if (grammar.nonterminals[rule.symbol].role == Nonterminal::Role::inlined) return true;
        stacks.reduce(rule.first.front());
        return stacks.has_passed(
            [&](StateId state) { return tables.has_goto(state, rule.symbol); });
    };
    std::vector<const DisplayedRule*> coming;
    for (const DisplayedRule& rule : grammar.displayed) {
        if (can_come(rule)) coming.push_back(&rule);
    }
    std::ranges::stable_sort(coming, std::greater(),
                             [](const DisplayedRule* rule) { return rule->first.size(); });

    IdVector<TerminalId, const std::string*> texts(grammar.terminals.size());
    for (const DisplayedRule* rule : coming) {
        for (const TerminalId terminal : rule->first) {
            if (texts[terminal] == nullptr) texts[terminal] = &rule->text;
        }
    }
    return texts;
}

}  // namespace plyx::detail
