// IELR(1) (Denny and Malloy 2010): splits the LALR states where merging changed a move.
#pragma once

#include "lr/lookaheads.hpp"

namespace plyx::detail {

struct SplitAutomaton {
    Automaton automaton;
    IdVector<StateId, StateId> cores;  // the LALR state that each one is a copy of
};

// Throws TooManyStates.
SplitAutomaton split_states(const Grammar& grammar, const Automaton& lalr,
                            const Lookaheads& lookaheads, Allowance allowance);

}  // namespace plyx::detail
