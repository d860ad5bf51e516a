// Words the warning `shadowed` from the findings in a lexer's tables, so that tables which were
// loaded warn just as those which were built.
#pragma once

#include <cstddef>
#include <vector>

#include "model/language/language.hpp"
#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {

// The indexes of those of `tables.shadowings` that deserve a warning.
std::vector<std::size_t> select_shadowings(const Lexicon& lexicon, const LexerTables& tables);

void report_shadowing(const Language& language, const Shadowing& loss, Diagnostics& diagnostics);

void report_lexer_findings(const Language& language, const LexerTables& tables,
                           Diagnostics& diagnostics);

}  // namespace plyx::detail
