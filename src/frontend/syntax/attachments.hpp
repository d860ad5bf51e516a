// Binds the calls of `g.action`, `g.callback` and `g.type` to the rules that they name. This runs
// after the whole definition has been read, so the order of the calls does not matter.
#pragma once

#include <cstddef>
#include <span>

#include "frontend/syntax/overrides.hpp"
#include "frontend/syntax/registrations.hpp"

namespace plyx::detail {

struct Attachment {
    EntryId entry;
    std::size_t part = 0;  // the included Spec that made the call: see IncludedPart
};

void attach_code(const Log& log, std::span<const Attachment> calls, const Overrides& overrides,
                 Replayed& to, Diagnostics& diagnostics);

}  // namespace plyx::detail
