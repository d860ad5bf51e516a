// Applies `%allow`, which silences warnings.
#pragma once

#include <vector>

#include "frontend/resolve/definition.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

// Makes `diagnostics` drop these warnings from now on, and warns of a code that does not exist.
void allow_warnings(const std::vector<AllowedWarning>& allowed, Diagnostics& diagnostics);

}  // namespace plyx::detail
