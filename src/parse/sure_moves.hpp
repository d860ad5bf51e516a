// Under `%contextual`, the driver's loops scan as if all rules competed, so each token that they
// find is a guess. A shift proves it right. A reduction is safe too, if every rival of the token
// would make the same one or be an error. At any other, the loops must stop and have it checked.
#pragma once

#include <optional>

#include "tables/lexer_tables.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// The tables with an error in place of each such reduction. None if no token has a rival.
std::optional<ParserTables> keep_sure_moves(const ParserTables& tables, const LexerTables& lexer);

}  // namespace plyx::detail
