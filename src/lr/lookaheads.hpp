// LALR(1) lookaheads, by DeRemer and Pennello (1982).
#pragma once

#include <cstdint>
#include <vector>

#include "language/graph.hpp"
#include "lr/automaton.hpp"
#include "lr/bit_rows.hpp"

namespace plyx::detail {

// Numbers the transitions on nonterminals.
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

// Adds to each row those of all nodes that it reaches.
void close_over(const Graph& relation, BitRows& sets);

// By goto: the terminals that can be shifted next, after any symbols that are empty.
BitRows read_sets(const Grammar& grammar, const Automaton& automaton, const Gotos& gotos);

struct Lookaheads {
    IdVector<StateId, std::uint32_t> first_row;
    BitRows sets;

    // For the reduction at `index` of the state.
    ConstBits of(StateId state, std::size_t index) const { return sets[first_row[state] + index]; }
};

Lookaheads lalr_lookaheads(const Grammar& grammar, const Automaton& automaton);

}  // namespace plyx::detail
