// The wildcards of a production: `.` is any terminal, and `~(A | B)` is any but these.
#pragma once

#include "frontend/resolve/templates.hpp"

namespace plyx::detail {

// Replaces each wildcard with the group of its terminals. `symbols` must have the lexer's
// terminals.
void expand_wildcards(Instantiated& alternatives, SymbolTable& symbols, const Grammar& grammar,
                      Diagnostics& diagnostics);

}  // namespace plyx::detail
