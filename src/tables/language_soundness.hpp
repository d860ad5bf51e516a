// Checks of a loaded language what the resolver ensures of one that it made.
#pragma once

#include "language/language.hpp"
#include "language/registration.hpp"

namespace plyx::detail {

// Every id in them must be in range.
bool is_sound(const Language& language, const Bindings& bindings, const Log& log);

}  // namespace plyx::detail
