// The difference between two lists of lines.
#pragma once

#include <string>
#include <vector>

namespace plyx::detail {

// Each line after `-`, `+` or a blank, as in a unified diff. `...` stands for equal lines that are
// far from any change.
std::vector<std::string> line_diff(const std::vector<std::string>& before,
                                   const std::vector<std::string>& after);

}  // namespace plyx::detail
