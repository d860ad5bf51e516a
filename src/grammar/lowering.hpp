// Turns written alternatives into plain rules. Groups and options expand in place, and `x+` is one
// left-recursive helper for all its uses, so EBNF adds no conflict of its own.
//
// Items that would expand past the limit are folded instead: `a? b? c?` becomes `a? T?`, where the
// helper T spells what is not empty of `b? c?`. Such a tail is reduced only where the items end.
#pragma once

#include <cstddef>

#include "grammar/templates.hpp"

namespace plyx::detail {

// By rule: the alternative whose `%prec` it has, or null.
using RuleSources = IdVector<RuleId, const Alternative*>;

// The left-hand sides are in `symbols` already. The rules have no precedence yet.
RuleSources lower_alternatives(const Instantiated& alternatives, std::size_t max_expansions,
                               SymbolTable& symbols, Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
