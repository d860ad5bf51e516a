// The warnings that say what a converted scanner lacks.
#pragma once

#include "convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// In the order of the file.
void list_omissions(const flex::Scanner& scanner, const flex::Helpers& helpers,
                    const LexerPlan& plan, Terminals& terminals, Diagnostics& warnings);

}  // namespace plyx::detail::conversion
