// An LR automaton before lookaheads. State i is the first for the start symbol i.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "grammar/allowance.hpp"
#include "language/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

struct Transition {
    SymbolId symbol;
    StateId target;
};

struct LrState {
    std::vector<LrItem> kernel;           // sorted
    std::vector<Transition> transitions;  // sorted, so those on terminals come first
    std::size_t shift_count = 0;
    std::vector<RuleId> reductions;  // sorted

    std::span<const Transition> shifts() const { return std::span(transitions).first(shift_count); }
    std::span<const Transition> gotos() const {
        return std::span(transitions).subspan(shift_count);
    }
    // Null if there is none.
    const Transition* on(SymbolId symbol) const;
    // Of an item that is in the kernel.
    std::size_t index_of(LrItem item) const;
};

using Automaton = IdVector<StateId, LrState>;

struct TooManyStates {};
constexpr std::size_t lr_steps_per_state = 100;

// Throws TooManyStates.
Automaton build_lr0(const Grammar& grammar, Allowance allowance);

}  // namespace plyx::detail
