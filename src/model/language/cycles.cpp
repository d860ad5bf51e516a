#include "model/language/cycles.hpp"

#include <algorithm>

#include "model/language/graph.hpp"

namespace plyx::detail {

std::vector<CyclicRule> find_cyclic_rules(const Grammar& grammar, bool units_only) {
    Graph derives(grammar.nonterminals.size());
    std::vector<CyclicRule> found;
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        if (units_only && rule.rhs.size() != 1) continue;
        const auto non_nullable = std::ranges::count_if(
            rule.rhs, [&](SymbolId symbol) { return !grammar.is_nullable(symbol); });
        for (std::size_t i = 0; i < rule.rhs.size(); ++i) {
            const SymbolId symbol = rule.rhs[i];
            if (symbol.is_terminal() || non_nullable != (grammar.is_nullable(symbol) ? 0 : 1))
                continue;
            derives[rule.lhs.index].push_back(symbol.nonterminal().index);
            found.push_back({id, i, 0});
        }
    }
    const Components components = find_components(derives);
    for (CyclicRule& one : found) one.cycle = components.of[grammar.rules[one.rule].lhs.index];
    std::erase_if(found, [&](const CyclicRule& one) {
        const SymbolId lone = grammar.rules[one.rule].rhs[one.position];
        return components.of[lone.nonterminal().index] != one.cycle;
    });
    return found;
}

}  // namespace plyx::detail
