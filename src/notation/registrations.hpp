// Reads the log of a Spec.
#pragma once

#include "grammar/definition.hpp"
#include "language/registration.hpp"

namespace plyx::detail {

struct Replayed {
    Definition definition;
    Bindings bindings;
};

Replayed replay(const Log& log, Diagnostics& diagnostics);

}  // namespace plyx::detail
