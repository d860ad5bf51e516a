// Two idioms of flex scanners that take several rules together, and that plyx has commands for.
#pragma once

#include "tools/convert/lexer_plan.hpp"

namespace plyx::detail::conversion {

// Turns a start condition that is kept in a variable into `push` and `pop`:
//
//     "/*"        { back = YY_START; BEGIN(NOTE); }      -> push(NOTE)
//     <NOTE>"*/"  BEGIN(back);                           -> pop
//
// A stack does what the variable does only if each `BEGIN(back)` follows exactly one such
// assignment. Where that is not certain, the rule with `BEGIN(back)` fails. Afterwards the plan has
// no moves but `begin`, `push` and `pop`.
void translate_saved_states(LexerPlan& plan, const flex::Scanner& scanner);

// Gives `-> more` to the rules that collect a token's text in a state of its own:
//
//     \"           BEGIN(STR);                            -> begin(STR), more
//     <STR>[^"]+   strcat(buffer, yytext);                -> more
//     <STR>\"      { BEGIN(INITIAL); return STRING; }     -> begin(INITIAL)
//
// The STRING then has the whole string as its text, and not just the closing quote.
void join_collected_text(LexerPlan& plan, const Terminals& terminals);

}  // namespace plyx::detail::conversion
