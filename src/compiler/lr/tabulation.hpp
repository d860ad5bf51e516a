// Resolves an automaton's contests, and packs the states that are still reached into tables.
#pragma once

#include "compiler/lr/lookaheads.hpp"
#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

struct Tabulated {
    ParserTables tables;
    IdVector<StateId, StateId> origins;  // of each state of the tables, that of the automaton
};

Tabulated tabulate(const Grammar& grammar, const Automaton& automaton,
                   const Lookaheads& lookaheads);

}  // namespace plyx::detail
