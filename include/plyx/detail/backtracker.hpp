// The one way to Boost.Regex. A program that never names `boost_backtracker` does not link it.
#pragma once

#include <memory>
#include <string_view>

namespace plyx::detail {

class Backtracker;

// Gives null for a pattern that it cannot run.
using MakeBacktracker = std::unique_ptr<const Backtracker> (*)(std::string_view pattern);

std::unique_ptr<const Backtracker> boost_backtracker(std::string_view pattern);

}  // namespace plyx::detail
