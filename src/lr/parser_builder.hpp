// From a grammar to its LR tables.
#pragma once

#include "plyx/settings.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// Whether conflicts get their mark `only_in_lalr`, which takes a second automaton.
enum class Merging { examined, unexamined };

// Reports what makes the tables unfit to run.
ParserTables build_parser_tables(const Grammar& grammar, const BuildOptions& options,
                                 Diagnostics& diagnostics, Merging merging = Merging::examined);

}  // namespace plyx::detail
