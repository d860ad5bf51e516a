// What the driver needs, besides its own stack, while a parse has several stacks.
#pragma once

#include "glr/grafter.hpp"

namespace plyx::detail {

struct Forks {
    Forks(Driver& driver, GraphStack::BaseState base_state)
        : budget(driver.run().options().max_glr_steps),
          forest(driver.machine().grammar()),
          stacks(driver.machine().grammar(), driver.machine().tables.parser, budget,
                 std::move(base_state), &forest),
          grafter(driver, forest, budget) {}

    StepBudget budget;
    Forest forest;
    GraphStack stacks;
    Grafter grafter;
    GraphStack::Path path;
};

void report_too_ambiguous(Run& run, Span place);

}  // namespace plyx::detail
