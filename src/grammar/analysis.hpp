// What a grammar's rules imply about its symbols.
#pragma once

#include "language/grammar.hpp"

namespace plyx::detail {

// Fills each nonterminal's `rules`.
void index_rules(Grammar& grammar);

// Warns of the nonterminals that are in no sentence, and removes them. Reports a start symbol that
// derives no sentence, and then returns false.
bool remove_useless(Grammar& grammar, Diagnostics& diagnostics);

void mark_nullable(Grammar& grammar);
void mark_lists(Grammar& grammar);

// Reports each set of nonterminals that derive each other and nothing else. False if there is one.
bool check_acyclic(const Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
