// What a grammar's rules imply about its symbols.
#pragma once

#include <vector>

#include "language/grammar.hpp"

namespace plyx::detail {

// Warns of the nonterminals that are in no sentence, and removes them. Reports a start symbol that
// derives no sentence, and then returns false.
bool remove_useless(Grammar& grammar, Diagnostics& diagnostics);

void mark_nullable(Grammar& grammar);
void mark_lists(Grammar& grammar);

// The terminals that can start `symbol`, sorted and without `error`.
std::vector<TerminalId> first_terminals(const Grammar& grammar, NonterminalId symbol);

}  // namespace plyx::detail
