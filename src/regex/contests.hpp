// Finds the rivals of each terminal, for `%contextual`.
#pragma once

#include "regex/determinizer.hpp"

namespace plyx::detail {

// Adds the contests, and the automaton of each rule in one, to tables that have those of the lexer
// states. Throws DfaTooLarge.
void add_contests(const Lexicon& lexicon, const Contenders& contenders, Determinizer& determinizer,
                  LexerTables& tables);

}  // namespace plyx::detail
