// The classic analyses of a context-free grammar: useless and nullable symbols, FIRST sets and
// cycles. It also finds the nonterminals that are lists.
#pragma once

#include <vector>

#include "model/language/grammar.hpp"

namespace plyx::detail {

// Warns of the nonterminals that are in no sentence, and removes them. Reports a start symbol that
// derives no sentence, and then returns false.
bool remove_useless(Grammar& grammar, Diagnostics& diagnostics);

// These fill `Nonterminal::nullable` and `Nonterminal::list`.
void mark_nullable(Grammar& grammar);
void mark_lists(Grammar& grammar);

// The terminals that can start `symbol`, sorted and without `error`.
std::vector<TerminalId> first_terminals(const Grammar& grammar, NonterminalId symbol);

// A cycle gives some sentence endlessly many derivations. If it runs through symbols that can be
// empty, an LR parser can still pick one, so it only gets a warning. Any other cycle is an error,
// and so is every cycle under GLR. Returns false after an error.
bool check_cycles(const Grammar& grammar, Diagnostics& diagnostics);

}  // namespace plyx::detail
