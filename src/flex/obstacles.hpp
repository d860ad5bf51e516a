// The parts of flex's interface that a `.plyx` file has no twin for.
#pragma once

#include <string_view>
#include <vector>

#include "flex/helpers.hpp"

namespace plyx::detail::flex {

struct Obstacle {
    std::string_view word;  // where the file has it
    std::string_view advice;
};

bool is_obstacle(std::string_view word);
// Adds the first use of each.
void add_obstacles(CSpan code, std::vector<Obstacle>& obstacles);

// Those that steer the scanner from code which no action calls, such as `YY_USER_ACTION`.
std::vector<Obstacle> obstacles_outside_actions(const Scanner& scanner, const Helpers& helpers);

}  // namespace plyx::detail::flex
