// The code of a flex file that decides the tokens from outside the actions of its rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/flex/helpers.hpp"
#include "tools/flex/scanner.hpp"

namespace plyx::detail::flex {

// No rule stands for such code, so no parse would run into it. It must stop the build instead.
struct Hook {
    std::string_view at;
    std::string problem;
};

// Finds a redefined `YY_INPUT`, a `YY_USER_ACTION` that returns, a wrapper of `yylex`, a function
// that lets the parser switch the start condition, and the like. Code that plainly leaves the
// tokens alone is not returned.
std::vector<Hook> find_hooks(const Scanner& scanner, const Helpers& helpers);

// flex calls `ECHO` for a byte that no rule matches, and `yyterminate()` at the end of the input.
// Where the file redefines one of these, this returns the rule that flex implies.
std::vector<Rule> implied_rules(const Scanner& scanner, const Helpers& helpers);

}  // namespace plyx::detail::flex
