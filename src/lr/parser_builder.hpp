// From a grammar to its LR tables.
#pragma once

#include "plyx/settings.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// Reports what makes the tables unfit to run.
ParserTables build_parser_tables(const Grammar& grammar, const BuildOptions& options,
                                 Diagnostics& diagnostics);

}  // namespace plyx::detail
