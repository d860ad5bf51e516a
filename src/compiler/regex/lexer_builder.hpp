// From token rules to a lexer's tables: patterns are parsed, joined into one NFA, and turned into
// one minimal DFA for each lexer state.
#pragma once

#include "compiler/regex/next_terminals.hpp"
#include "model/language/language.hpp"
#include "model/tables/lexer_tables.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail {

// The tables are unfit to run if it reports an error. `next_terminals` is asked only under
// `%contextual`, to find the rules that shadow each other.
LexerTables build_lexer_tables(const Language& language, NextTerminals& next_terminals,
                               const BuildOptions& options, Diagnostics& diagnostics);

}  // namespace plyx::detail
