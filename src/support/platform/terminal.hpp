// What the terminal can show.
#pragma once

#include <iosfwd>

namespace plyx::detail {

// True if `out` is std::cerr and goes to a terminal, unless TERM is "dumb" or NO_COLOR is set.
bool shows_colour(const std::ostream& out);

}  // namespace plyx::detail
