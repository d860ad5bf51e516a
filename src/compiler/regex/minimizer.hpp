// Hopcroft's minimization ("An n log n algorithm for minimizing states in a finite automaton",
// 1971). States start out grouped by what they accept, and a group is split while some character
// leads part of it into one group and the rest elsewhere.
#pragma once

#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {

Dfa minimized(const Dfa& dfa);

}  // namespace plyx::detail
