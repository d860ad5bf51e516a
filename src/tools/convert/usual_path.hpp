// Chooses the path through a flex action that its token rule follows.
//
// A token rule does the same at every match, while an action may branch. Most branches only guard
// against bad input:
//
//     { if (broken) yyterminate(); BEGIN(INITIAL); return STRING; }
//
// A path that reports an error, ends the input, or returns a token that no production takes is such
// a rare exit. If all other paths do the same to the tokens, the rule does that, and the exits are
// listed. If they differ, the rule fails. If there are only exits, the rule is an error.
#pragma once

#include "tools/convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// Fills in what the rule does, from its `source` and its `action`.
void follow_usual_path(PlannedRule& rule, const flex::Scanner& scanner, Terminals& terminals);

}  // namespace plyx::detail::conversion
