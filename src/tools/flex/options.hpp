// What `%option` says about the meaning of a scanner.
#pragma once

#include <string>
#include <string_view>

namespace plyx::detail::flex {

struct Options {
    bool ignores_case = false;
    bool echoes_unmatched = true;  // by flex's default rule
    bool calls_yywrap = true;
    std::string prefix = "yy";
    bool lex_compat = false;
    bool posix_compat = false;

    // Takes a name such as `nodefault`. Throws Unreadable for one that flex does not have.
    void set(std::string_view written);
};

}  // namespace plyx::detail::flex
