// A cycle gives some sentence endlessly many derivations. An LR parser can still pick one.
#pragma once

#include "language/grammar.hpp"

namespace plyx::detail {

// Warns of each cycle through symbols that can be empty. One without those is an error, and so is
// any under GLR: then this returns false.
bool check_cycles(const Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
