#include "frontend/warnings/edge.hpp"

namespace plyx::detail {

bool Edge::has(SymbolId outer, SymbolId inner) {
    if (outer.is_terminal()) return outer == inner;
    const auto [known, is_new] = reached_.try_emplace(outer);
    if (is_new) known->second = reach(outer);
    return known->second[grammar_.number(inner)];
}

std::vector<bool> Edge::reach(SymbolId from) const {
    std::vector<bool> seen(grammar_.symbol_count());
    for (std::vector<SymbolId> todo{from}; !todo.empty();) {
        const SymbolId symbol = todo.back();
        todo.pop_back();
        if (seen[grammar_.number(symbol)]) continue;
        seen[grammar_.number(symbol)] = true;
        if (symbol.is_terminal()) continue;
        for (const RuleId rule : grammar_.nonterminals[symbol.nonterminal()].rules) {
            const auto& rhs = grammar_.rules[rule].rhs;
            for (std::size_t i = 0; i < rhs.size(); ++i) {
                todo.push_back(rhs[side_ == Side::last ? rhs.size() - 1 - i : i]);
                if (!grammar_.is_nullable(todo.back())) break;
            }
        }
    }
    return seen;
}

}  // namespace plyx::detail
