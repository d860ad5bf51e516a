// How far the building of an automaton may go.
#pragma once

#include <cstddef>

#include "text/cancel.hpp"

namespace plyx::detail {

struct Allowance {
    std::size_t states;
    const Cancel* cancel = nullptr;

    // Few states that each take very many steps are as costly as many states. Throws Cancelled.
    bool covers(std::size_t state_count, std::size_t steps_in_states = 0) const {
        if (cancel != nullptr) stop_if_cancelled(*cancel);
        return state_count <= states && steps_in_states <= states;
    }
};

}  // namespace plyx::detail
