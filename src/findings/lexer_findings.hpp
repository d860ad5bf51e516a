// The warnings that a lexer's tables hold. They are the same for tables that were loaded.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "language/language.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

// Whether two terminals can come at the same place.
using CanMeet = std::function<bool(TerminalId, TerminalId)>;

// Those that are worth a warning, by their indexes.
std::vector<std::size_t> select_shadowings(const Lexicon& lexicon, const LexerTables& tables,
                                           const CanMeet& can_meet);

void report_shadowing(const Language& language, const Shadowing& loss, Diagnostics& diagnostics);

void report_lexer_findings(const Language& language, const LexerTables& tables,
                           const CanMeet& can_meet, Diagnostics& diagnostics);

}  // namespace plyx::detail
