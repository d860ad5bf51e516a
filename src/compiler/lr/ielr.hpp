// IELR(1): splits those LALR states in which merging changed a move. ielr.cpp explains how.
#pragma once

#include <optional>

#include "compiler/lr/lookaheads.hpp"

namespace plyx::detail {

struct SplitAutomaton {
    Automaton automaton;
    IdVector<StateId, StateId> cores;  // for each state, the LALR state that it is a copy of
};

// Returns none if the states, or the steps to find them, exceed the allowance.
std::optional<SplitAutomaton> split_states(const Grammar& grammar, const Automaton& lalr,
                                           const Lookaheads& lookaheads, Allowance allowance);

}  // namespace plyx::detail
