// From token rules to one minimal DFA for each lexer state.
#pragma once

#include "plyx/settings.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

// Reports what makes the tables unfit to run.
LexerTables build_lexer_tables(const Lexicon& lexicon, const BuildOptions& options,
                               Diagnostics& diagnostics);

}  // namespace plyx::detail
