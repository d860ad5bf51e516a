// The loop in which a parse spends its time: it scans, shifts and reduces without leaving.
#pragma once

#include <cstdint>

#include "runtime/parser/program.hpp"

namespace plyx::detail {

// Makes moves until one needs the driver. The parser must have a lookahead, and be in a state that
// reads it.
//
// `checked`, if not null, says by terminal which tokens must be known to be shiftable before any
// reduction is made for them. Where a later token of that kind is not plainly shiftable, the loop
// returns `needs_token` and leaves it as the lookahead.
//
// With `uses_generated`, the loop lets the program's generated parser take every token that it can.
Stop run_loop(const Program& program, Frame& frame, const std::uint8_t* checked,
              bool uses_generated);

}  // namespace plyx::detail
