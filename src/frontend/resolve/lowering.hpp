// Turns written alternatives into plain rules. Groups and options expand in place, and `x+` is one
// left-recursive helper for all its uses, so EBNF adds no conflict of its own.
//
// An alternative with many options would expand to too many rules, so it is folded into helper
// rules instead: see folding.hpp.
#pragma once

#include <cstddef>
#include <vector>

#include "frontend/resolve/templates.hpp"

namespace plyx::detail {

// For each plain rule, the written alternative whose `%prec` applies to it, or null.
using RuleSources = IdVector<RuleId, const Alternative*>;

// Adds the plain rules to `grammar`, with no precedence yet. `symbols` must have the left-hand
// sides.
RuleSources lower_alternatives(const Instantiated& alternatives,
                               const std::vector<PrecedenceLine>& precedence,
                               std::size_t max_expansions, SymbolTable& symbols, Grammar& grammar,
                               Diagnostics& diagnostics);

}  // namespace plyx::detail
