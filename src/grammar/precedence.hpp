// Gives terminals and rules their precedence.
#pragma once

#include "grammar/lowering.hpp"

namespace plyx::detail {

// After the rules, so that a name which only has a precedence is no terminal to them.
void add_precedence(const Definition& definition, const RuleSources& sources, SymbolTable& symbols,
                    Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
