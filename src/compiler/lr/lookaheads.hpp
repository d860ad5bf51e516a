// LALR(1) lookaheads, from DeRemer and Pennello, "Efficient computation of LALR(1) look-ahead
// sets" (1982).
//
// The problem. The LR(0) automaton says which rules a state can reduce. The parser must also know
// on which next terminals to do so. After it reduces `A : w`, it is back in a state p, and takes
// the transition (p, A), a "goto". So the lookaheads of the reduction are the terminals that can
// follow those gotos. The paper finds them with three relations. In
//
//     s : a b 'x'        a : 'p' c        b : %empty | 'y'        c : 'q'
//
// let 0 be the start state, 1 the state after a, and 2 the state after 'p'.
//
//   - The goto (0, a) directly reads 'y', because state 1 shifts it. It also `reads` (1, b),
//     because b can be empty, and so it gets the 'x' of that goto. Read(0, a) is {'x', 'y'}.
//   - (2, c) `includes` (0, a), because c ends a rule of a that starts in state 0. Whatever follows
//     that a follows this c. Follow(2, c) is {'x', 'y'}.
//   - The reduction of `c : 'q'` has a `lookback` to (2, c), and takes its Follow as lookaheads.
//
// Read and Follow are each the closure of sets over one relation. All the nodes of a cycle get the
// same set, so one pass over the strongly connected components computes it, in linear time.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/lr/automaton.hpp"
#include "compiler/lr/bit_rows.hpp"
#include "model/language/graph.hpp"

namespace plyx::detail {

// Numbers the gotos, which are the transitions on nonterminals, state by state.
class Gotos {
public:
    explicit Gotos(const Automaton& automaton);

    std::uint32_t size() const { return first_.back(); }
    std::uint32_t first(StateId state) const { return first_[state]; }
    std::uint32_t number(StateId state, NonterminalId symbol) const;

private:
    const Automaton& automaton_;
    IdVector<StateId, std::uint32_t> first_;
};

// Adds to each node's set the sets of all the nodes that it reaches: the paper's Digraph.
void close_over(const Graph& relation, BitRows& sets);

// Where the terminals in a set of lookaheads stand. After a line break, `%sameline` rules some out.
enum class OnLine { same, next };

// Returns Read for each goto: the terminals that can be shifted next, after any empty symbols.
BitRows read_sets(const Grammar& grammar, const Automaton& automaton, const Gotos& gotos,
                  OnLine line = OnLine::same);

struct Lookaheads {
    IdVector<StateId, std::uint32_t> first_row;  // where each state's reductions start in `sets`
    BitRows sets;
    BitRows follow;  // for each goto, as `Gotos` numbers them

    // The lookaheads of the state's reduction number `index`.
    ConstBits of(StateId state, std::size_t index) const { return sets[first_row[state] + index]; }
};

Lookaheads lalr_lookaheads(const Grammar& grammar, const Automaton& automaton,
                           OnLine line = OnLine::same);

}  // namespace plyx::detail
