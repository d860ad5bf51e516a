// Turns written alternatives into plain rules. Groups and options expand in place, and `x+` is one
// left-recursive helper for all its uses, so EBNF adds no conflict of its own.
#pragma once

#include "grammar/symbol_table.hpp"

namespace plyx::detail {

// The left-hand sides are in `symbols` already. The rules have no precedence yet.
void lower_alternatives(const Definition& definition, std::size_t max_expansions,
                        SymbolTable& symbols, Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
