// A pattern in the syntax of Boost.Regex. That reads `.`, `$`, classes, escapes and flags otherwise
// than Python does, so it is never given the user's text: all is spelled out in explicit ranges.
#pragma once

#include <string>

#include "regex/pattern.hpp"

namespace plyx::detail {

std::string boost_pattern(const Regex& regex);

// A measure of the work that Boost would have in compiling that, in parts of a pattern.
double boost_cost(const Regex& regex);

}  // namespace plyx::detail
