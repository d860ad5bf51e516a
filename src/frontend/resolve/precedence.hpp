// Gives terminals and rules their precedence.
#pragma once

#include "frontend/resolve/lowering.hpp"

namespace plyx::detail {

// Call this after the rules have been lowered. A name that only has a precedence, such as UMINUS,
// is then still undefined if a production uses it.
void add_precedence(const Definition& definition, const RuleSources& sources, SymbolTable& symbols,
                    Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
