// Under the flag `longest`, a lookahead at the end of a pattern is flex's trailing context: the DFA
// reads it as a part of the match, and the token is cut before it.
#pragma once

#include "compiler/regex/pattern.hpp"

namespace plyx::detail {

// The reader leaves positive lookaheads as lookarounds until the whole pattern is known. This turns
// each into a trailing context if it ends the pattern, or else into a peek if it tests one
// character.
void settle_lookaheads(Pattern& pattern);

}  // namespace plyx::detail
