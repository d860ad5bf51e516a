// What a token rule keeps, for its reader, of the flex rule that it comes from.
#pragma once

#include <string>
#include <vector>

#include "convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// The action as a comment, if the rule does not do all of it; else the comments in the action.
// What fits on one line stands after the rule, and anything else above it.
std::string remark_above(const PlannedRule& rule, const Place& file);
std::string with_remark_after(std::string lines, const PlannedRule& rule);

// Words that could name the rule, the best first. The last says only what kind of rule it is.
std::vector<std::string> stems_for(const PlannedRule& rule);

}  // namespace plyx::detail::conversion
