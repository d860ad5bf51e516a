// From a grammar to its LR tables: the LR(0) automaton, its lookaheads, IELR's splitting if the
// grammar asks for it, and then the tables.
#pragma once

#include "model/tables/parser_tables.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail {

// Whether to find out which conflicts of an LALR parser IELR would remove, and set `only_in_lalr`
// on them. That takes a second automaton.
enum class IelrHint { wanted, unwanted };

// Reports an error if the automaton is too large, or if the parser could reduce for ever.
ParserTables build_parser_tables(const Grammar& grammar, const BuildOptions& options,
                                 Diagnostics& diagnostics, IelrHint hint = IelrHint::wanted);

}  // namespace plyx::detail
