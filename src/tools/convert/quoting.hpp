// Lets quoted terminals and `%literals` stand in for a scanner's rules, wherever the tokens stay
// the same.
#pragma once

#include "tools/convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

void use_quoted_terminals(LexerPlan& plan, Terminals& terminals);

}  // namespace plyx::detail::conversion
