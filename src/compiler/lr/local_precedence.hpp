// Settles in the tables the conflicts between the operators of one rule under `%prefer first`, so
// that an expression needs no fork. Take
//
//     s : e | e '*' '*'         e : e '*' e | e '+' e | e '-' e | N
//
// After `e '+' e`, the parser can reduce or shift the next operator:
//
//   - A '-' binds looser than the '+', so the right operand may not take it. The shift goes.
//   - A '*' binds tighter. If only an operator could take it after the reduction, then the right
//     operand can take it as well, and is preferred: the reduction would go. But here `s` has a use
//     for it too, so both moves stay.
//
// The second case is where `%left` would lose a valid sentence. A move is removed only if no
// reading that makes it can win, and the conflicts that stay are settled on the forest.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "compiler/lr/resolution.hpp"

namespace plyx::detail {

class LocalPrecedenceResolver {
public:
    explicit LocalPrecedenceResolver(const Grammar& grammar);

    // Removes the moves that cannot win. At least one stays.
    void narrow(const LrState& state, Contest& contest);

private:
    bool may_shift(const LrState& state, TerminalId terminal) const;
    bool may_reduce(const Rule& rule, TerminalId terminal);
    bool can_start(std::span<const SymbolId> symbols, TerminalId terminal) const;
    ConstBits other_followers(NonterminalId symbol);

    const Grammar& grammar_;
    BitRows first_;  // by nonterminal
    IdVector<NonterminalId, std::vector<RuleId>> operators_;
    IdVector<NonterminalId, std::vector<LrItem>> uses_;  // each item has its dot after the use
    std::map<NonterminalId, BitRows> other_followers_;
};

}  // namespace plyx::detail
