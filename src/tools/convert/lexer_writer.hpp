// A flex scanner as the directives, pieces and token rules of a `.plyx` file.
#pragma once

#include <string>

#include "tools/convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// Adds the terminals that the rules make to `terminals.made`.
std::string write_lexer(const flex::Scanner& scanner, const LexerPlan& plan, Terminals& terminals);

}  // namespace plyx::detail::conversion
