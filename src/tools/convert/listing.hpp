// The warnings that say what a converted scanner lacks.
#pragma once

#include "tools/convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// Reports them in the order of the flex file.
void list_omissions(const flex::Scanner& scanner, const LexerPlan& plan, Terminals& terminals,
                    Diagnostics& warnings);

}  // namespace plyx::detail::conversion
