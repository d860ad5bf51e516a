// What the terminal can show.
#pragma once

#include <iosfwd>

namespace plyx::detail {

// Only std::cerr does, on a terminal that is not dumb, unless NO_COLOR is set.
bool shows_colour(const std::ostream& out);

}  // namespace plyx::detail
