// The warnings that only `plyx check` gives. They hold for a grammar as the command runs it. A
// program may read its input verbatim, or switch the lexer's state from an action.
#pragma once

#include <vector>

#include "plyx/parser.hpp"
#include "plyx/spec.hpp"

namespace plyx::command {

// Returns the parser's own warnings, and adds two kinds: `crlf` for a token rule that cannot match
// without a CRLF, and `no-exit` for a lexer state that is entered and never left.
std::vector<Diagnostic> all_warnings(const ParserBase& parser, const Spec& spec);

}  // namespace plyx::command
