// What the C code of a flex action can do to the tokens.
//
// The code is not evaluated. Both sides of each condition are followed, and each way from its start
// to an end becomes a Path. For example,
//
//     { if (yyleng > 99) yyerror("too long"); BEGIN(INITIAL); return STRING; }
//
// has two paths. Both switch to INITIAL and return STRING, and one reports an error first. The
// file's own macros are expanded, and its functions are followed where a call is a whole statement
// or the operand of `return`.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/flex/helpers.hpp"
#include "tools/flex/obstacles.hpp"

namespace plyx::detail::flex {

// A change of the start condition.
struct Move {
    enum class Kind {
        begin,
        push,
        pop,
        save_current,  // `variable = YY_START`
        save_named,    // `variable = CONDITION`
        restore,       // `BEGIN(variable)`
    };

    Kind kind = Kind::begin;
    std::size_t condition = 0;
    std::string variable = {};

    bool operator==(const Move&) const = default;
};

// What a path gives to the parser.
struct Returned {
    enum class Kind { nothing, name, character, first_byte, end_of_input, variable, unknown };

    Kind kind = Kind::nothing;
    std::string text = {};  // the name or number as C has it, or the character

    bool operator==(const Returned&) const = default;
};

struct Path {
    std::vector<Move> moves;
    Returned returned;
    bool calls_yymore = false;
    // Set if it reports an error. The message is empty where the code has no literal for it.
    std::optional<std::string> error;
    bool writes_to_stderr = false;
    // The first thing on the way that changes the tokens and cannot be translated.
    std::optional<Obstacle> obstacle;

    bool operator==(const Path&) const = default;
};

struct Action {
    std::vector<Path> paths;  // at least one, and no two alike
    std::vector<Obstacle> obstacles;
    CTokens comments;
    bool sets_value = false;  // it assigns to `yylval`

    // The code that is none of the above, and does not just count lines: conditions, calls and
    // assignments. It has no effect on the tokens that can be seen.
    CTokens other_code;
    std::set<std::string> assigned;  // the left sides of its assignments
    bool tests_text = false;         // a condition reads `yytext`
    bool calls_function = false;
    // Statements such as `KEYWORD(IF);`, whose macro the file does not define. One may hide
    // anything.
    CTokens outside_macros;
    // Macros that matter to the tokens, and that the file defines under `#if` or more than once.
    CTokens conditional_macros;
};

// `conditions` are those in which the code can run.
Action read_action(std::string_view code, const Conditions& conditions, const Scanner& scanner,
                   const Helpers& helpers);

// Whether the code names the text of the match.
bool reads_text(CSpan code);

}  // namespace plyx::detail::flex
