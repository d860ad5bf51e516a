// Numbered stacks of LR(0) states, each with the fewest symbols that would make one tree of it.
#pragma once

#include "explain/conflict_site.hpp"
#include "language/interner.hpp"
#include "tables/stack_ending.hpp"

namespace plyx::detail {

// A reduction costs 1. A symbol costs more than a tree has reductions, unless they never end.
using Cost = StackEnding::Cost;
constexpr Cost symbol_cost = 1024;

class ExampleStacks {
public:
    using Id = std::uint32_t;
    using States = std::vector<std::uint32_t>;

    explicit ExampleStacks(const Atlas& atlas) : atlas_(atlas) {}

    Id add(const States& states);
    // Searches share the stacks, since neighbouring conflicts need much the same ones. Between two
    // searches, this bounds their memory.
    void trim();
    // Bottom first. Valid until the next `add`.
    Interner::Sequence operator[](Id id) const { return stacks_[id]; }
    // The cheapest way to make one tree of it, by adding symbols at either end and reducing.
    Cost missing(Id id) const { return missing_[id]; }
    // The work done so far, in units of about one lookup.
    std::size_t steps() const { return (work_ + ending_.work()) / 8; }

    // Stands for the state after `$accept`, which the automaton lacks.
    std::uint32_t accepted() const { return static_cast<std::uint32_t>(atlas_.automaton.size()); }

private:
    Cost count_missing(const States& states);

    const Atlas& atlas_;
    Interner stacks_;
    std::vector<Cost> missing_;
    StackEnding ending_;
    std::size_t work_ = 0;
};

}  // namespace plyx::detail
