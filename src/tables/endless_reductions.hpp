// Whether LR tables always come to read the next token.
#pragma once

#include "tables/parser_tables.hpp"
#include "text/place.hpp"

namespace plyx::detail {

// Reports the rules by which the tables could reduce for ever.
void check_reductions_end(const Grammar& grammar, const ParserTables& tables,
                          Diagnostics& diagnostics);

}  // namespace plyx::detail
