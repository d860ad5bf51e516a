// Replays the log of a Spec: reads the text of each call into a Definition, and notes which call
// has the code for each of its parts.
#pragma once

#include "frontend/resolve/definition.hpp"
#include "model/language/registration.hpp"

namespace plyx::detail {

struct Replayed {
    Definition definition;
    Bindings bindings;
};

Replayed replay(const Log& log, Diagnostics& diagnostics);

}  // namespace plyx::detail
