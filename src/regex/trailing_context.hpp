// Under the flag `longest`, a lookahead at the end of a pattern is flex's trailing context: the DFA
// reads it as a part of the match, and the token is cut before it.
#pragma once

#include "regex/pattern.hpp"

namespace plyx::detail {

// Takes a pattern whose positive lookaheads are all still lookarounds. Each becomes a trailing
// context if it can, or else a peek if it can.
void settle_lookaheads(Pattern& pattern);

}  // namespace plyx::detail
