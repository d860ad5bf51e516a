// The difference between two lists of lines.
#pragma once

#include <string>
#include <vector>

namespace plyx::detail {

// Returns the lines, each marked with `-`, `+` or a blank as in a unified diff. `...` stands for a
// stretch of equal lines that is far from any change.
std::vector<std::string> line_diff(const std::vector<std::string>& before,
                                   const std::vector<std::string>& after);

}  // namespace plyx::detail
