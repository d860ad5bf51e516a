// The warnings that a lexer's tables hold. They are the same for tables that were loaded.
#pragma once

#include "language/grammar.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

void report_lexer_findings(const Lexicon& lexicon, const Grammar& grammar,
                           const LexerTables& tables, Diagnostics& diagnostics);

}  // namespace plyx::detail
