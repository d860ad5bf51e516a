// Finds alternatives that have no action although they seem to need one. Their types fit, so only
// their form can give them away: without an action, `e : '-' e` would make 5 of `-5`.
#pragma once

#include <vector>

#include "runtime/values/natural_types.hpp"

namespace plyx::detail {

// Whether the rule is one item, or one item in brackets. Passing on its value loses nothing.
bool only_wraps_an_item(const Grammar& grammar, const Rule& rule);

// `types` has the type of each symbol, by its number.
void report_missing_actions(const Grammar& grammar, const RuleCode& code,
                            const std::vector<const ValueType*>& types, Diagnostics& diagnostics);

}  // namespace plyx::detail
