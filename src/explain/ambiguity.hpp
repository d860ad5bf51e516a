// The search for one sentence with two derivations, after Isradisaikul and Myers (2015).
#pragma once

#include "explain/stacks.hpp"

namespace plyx::detail {

struct AmbiguitySearch {
    std::optional<std::array<Play, 2>> plays;
    bool is_exhausted = false;  // then there is no such sentence
    std::size_t steps = 0;
};

// Finds a shortest one. With a `guide`, only among those whose prefix keeps to these LR(0) states.
AmbiguitySearch find_ambiguity(const Atlas& atlas, ExampleStacks& stacks, const ConflictSite& site,
                               std::size_t max_steps, std::span<const StateId> guide = {});

}  // namespace plyx::detail
