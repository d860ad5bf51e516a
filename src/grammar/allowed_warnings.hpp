// `%allow`.
#pragma once

#include <vector>

#include "grammar/definition.hpp"
#include "text/place.hpp"

namespace plyx::detail {

// From now on, `diagnostics` drops these warnings.
void allow_warnings(const std::vector<AllowedWarning>& allowed, Diagnostics& diagnostics);

}  // namespace plyx::detail
