// Code that a Spec gives to rules that it has already.
#pragma once

#include "notation/registrations.hpp"

namespace plyx::detail {

// The entry is one of `g.action`, or of `g.callback`.
void attach_action(const Log& log, EntryId entry, Replayed& to, Diagnostics& diagnostics);
void attach_callback(const Log& log, EntryId entry, Replayed& to, Diagnostics& diagnostics);

}  // namespace plyx::detail
