// Prints a pattern in the syntax of Boost.Regex. Boost reads `.`, `$`, classes, escapes and flags
// differently from Python, so it never gets the user's text: everything is spelled as explicit
// ranges.
#pragma once

#include <string>

#include "compiler/regex/pattern.hpp"

namespace plyx::detail {

std::string boost_pattern(const Regex& regex);

// Estimates the work of compiling the printed pattern, in the unit of the limit `pattern_size`.
double boost_cost(const Regex& regex);

}  // namespace plyx::detail
