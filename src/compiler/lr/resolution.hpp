// How precedence decides among the moves of one state on one terminal, as in Bison.
#pragma once

#include <utility>
#include <vector>

#include "compiler/lr/lookaheads.hpp"

namespace plyx::detail {

struct Contest {
    TerminalId terminal;
    bool shifts = false;
    std::vector<RuleId> reductions;  // sorted
};

// What is left of a contest. Of that, a shift wins, or else the first reduction.
struct Resolution : Contest {
    bool is_error = false;        // by `nonassoc`, which overrides all that is left
    std::vector<RuleId> decided;  // the reductions whose precedence was used

    bool is_conflict() const { return reductions.size() + (shifts ? 1 : 0) > 1; }
    // A shift is to state 0.
    Move winner() const;
};

Resolution resolve_contest(const Grammar& grammar, const Contest& contest);

// The terminals on which a state has more than one move, in order.
std::vector<Contest> find_contests(const Grammar& grammar, const Automaton& automaton,
                                   const Lookaheads& lookaheads, StateId id);

// Finds the reductions that keep a terminal from being inserted: the state makes them for a token
// that could follow an insertion, and makes another move for the inserted terminal. That is right
// only in the contexts where the token can follow the reduction, so LALR must not merge those with
// the others.
std::vector<std::pair<StateId, Contest>> find_insertion_contests(const Grammar& grammar,
                                                                 const Automaton& automaton,
                                                                 const Lookaheads& lookaheads);

}  // namespace plyx::detail
