// Hopcroft's minimization (1971).
#pragma once

#include "tables/lexer_tables.hpp"

namespace plyx::detail {

Dfa minimized(const Dfa& dfa);

}  // namespace plyx::detail
