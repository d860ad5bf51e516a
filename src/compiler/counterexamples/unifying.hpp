// The search for a unifying counterexample: one sentence with two derivations, which part at a
// conflict. unifying.cpp explains how it works.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/counterexamples/search_graph.hpp"
#include "model/language/interner.hpp"
#include "model/tables/stack_ending.hpp"

namespace plyx::detail {

// A reduction costs 1, and a symbol costs more than all the reductions of any likely example. So
// the shortest sentence wins, and of equally short ones, that with the smallest trees.
using Cost = StackEnding::Cost;
constexpr Cost symbol_cost = 1024;

// Numbers the stacks of LR(0) states that the search meets, and keeps a lower bound for each on the
// cost of finishing it.
class ExampleStacks {
public:
    using Id = std::uint32_t;
    using States = std::vector<std::uint32_t>;

    explicit ExampleStacks(const SearchGraph& graph) : graph_(graph) {}

    Id add(const States& states);
    // Forgets all stacks if there are very many. Searches share the stacks, since neighbouring
    // conflicts need much the same ones, so call this only between two searches.
    void trim();
    // Returns the states, bottom first. They stay valid until the next `add`.
    Interner::Sequence operator[](Id id) const { return stacks_[id]; }
    // The least cost of making one tree of the stack, by adding symbols at either end and reducing.
    Cost missing(Id id) const { return missing_[id]; }
    // The work done so far, in units of about one lookup.
    std::size_t steps() const { return (work_ + ending_.work()) / 8; }

    // Stands for the state after `$accept`, which the automaton lacks.
    std::uint32_t accepted() const { return static_cast<std::uint32_t>(graph_.automaton.size()); }

private:
    Cost count_missing(const States& states);

    const SearchGraph& graph_;
    Interner stacks_;
    std::vector<Cost> missing_;
    StackEnding ending_;
    std::size_t work_ = 0;
};

struct AmbiguitySearch {
    std::optional<std::array<Trace, 2>> traces;  // the two derivations, if they were found
    bool is_exhausted = false;  // all possibilities were tried, so no such sentence exists
    std::size_t steps = 0;
};

// Finds a shortest unifying counterexample. If `guide` is not empty, the search tries only those
// whose symbols before the conflict pass through these LR(0) states.
AmbiguitySearch find_ambiguity(const SearchGraph& graph, ExampleStacks& stacks,
                               const ConflictSite& site, std::size_t max_steps,
                               std::span<const StateId> guide = {});

}  // namespace plyx::detail
