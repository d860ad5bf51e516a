// Prepares a lexer for `%contextual`: finds which terminals compete for the same text.
//
// At run time one DFA of all rules scans as usual, and its token nearly always stands. The tables
// made here tell the scanner when it need not: which other rules may match where a terminal wins,
// and where the DFA would read far ahead for a rule that the parser may not want.
// runtime/lexer/contextual_choice.hpp has the whole algorithm.
//
// Both come from the product of two DFAs: that of one rule alone, and that of the lexer state. Take
// `t_NAME = '[a-z]+'` and the quoted 'if'. On the text "if" the product ends with NAME in the first
// DFA and 'if' in the second, so NAME is an alternative to 'if'.
#pragma once

#include "compiler/regex/determinizer.hpp"

namespace plyx::detail {

// Adds the conflicts, the choice points and the DFA of each rule in a conflict to tables that
// already have the DFAs of the lexer states. Returns false if the determinizer finds a DFA too
// large.
bool add_token_conflicts(const Lexicon& lexicon, const LexerNfa& lexer, Determinizer& determinizer,
                         LexerTables& tables);

}  // namespace plyx::detail
