// Limits the building of an automaton, and lets the user cancel it.
#pragma once

#include <cstddef>

#include "support/text/cancel.hpp"

namespace plyx::detail {

struct Allowance {
    std::size_t states;
    const Cancel* cancel = nullptr;

    // Whether the building may go on. A few states that each take very many steps cost as much as
    // many states, so the caller also gives its work as a number of states. Throws Cancelled.
    bool covers(std::size_t state_count, std::size_t steps_in_states = 0) const {
        if (cancel != nullptr) stop_if_cancelled(*cancel);
        return state_count <= states && steps_in_states <= states;
    }
};

}  // namespace plyx::detail
