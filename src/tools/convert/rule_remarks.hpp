// The comments and the name that tell a reader which flex rule a token rule comes from.
#pragma once

#include <string>
#include <vector>

#include "tools/convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// A rule's remark is its action as a comment, if the new rule does not do all of it. Otherwise it
// is the comments in the action. A remark of one line stands after the rule, and any other above
// it.
std::string remark_above(const PlannedRule& rule, const flex::Scanner& scanner);
std::string with_remark_after(std::string lines, const PlannedRule& rule);

// Words that could name the rule, the best first. The last says only what kind of rule it is.
std::vector<std::string> stems_for(const PlannedRule& rule);

}  // namespace plyx::detail::conversion
