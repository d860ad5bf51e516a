// A flex scanner as the directives, pieces and token rules of a `.plyx` file.
#pragma once

#include <string>

#include "convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// Tells `terminals` which of them it makes.
std::string write_lexer(const flex::Scanner& scanner, const LexerPlan& plan, Terminals& terminals);

}  // namespace plyx::detail::conversion
