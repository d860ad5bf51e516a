// Recognizes the usual ways to write a few things in the C and C++ of flex actions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/flex/c_tokens.hpp"

namespace plyx::detail::flex {

// An expression that is one call, such as `f(x)`, `ns::f(x)` or `driver->log.f(x)`.
struct CCall {
    std::string_view name;  // `f`
    CSpan arguments;
    bool is_member = false;
};
std::optional<CCall> as_call(CSpan expression);

// Removes parentheses, a cast, and qualifiers as in `yy::parser::token::NAME`.
CSpan bare_value(CSpan expression);
// Removes the lambdas, since a `return` in one does not leave the action.
CTokens without_lambdas(CSpan code);

// `yytext[0]` or `*yytext`.
bool is_first_byte(CSpan expression);
// `yylval.x = ...`, or `yylval->emplace<T>(...)`.
bool sets_token_value(CSpan expression);
// A statement about `yylineno`, `yycolumn` or `yylloc`, which plyx has no need of.
bool only_tracks_place(CSpan statement);
// A name in capitals, as macros and constants have.
bool is_in_capitals(std::string_view token);

// Whether a function of this name reports an error: `yyerror`, `lex_error`, `fatal`, `exit`.
bool is_error_function(std::string_view name);
// The first string in the code, up to its first `%` directive. It is empty if there is none.
std::string message_in(CSpan code);

}  // namespace plyx::detail::flex
