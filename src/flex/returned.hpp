// What the `return` statements of an action give to the parser.
#pragma once

#include <string>
#include <vector>

#include "flex/helpers.hpp"

namespace plyx::detail::flex {

struct Returned {
    enum class Kind { name, character, first_byte, end_of_input, unknown };

    Kind kind = Kind::unknown;
    std::string text = {};  // the token's name or number in C, or the character

    bool operator==(const Returned&) const = default;
};

struct Returns {
    std::vector<Returned> values;  // each once
    bool sets_value = false;
    bool is_whole = true;  // nothing else happens on the way

    bool leaves_value_for_later() const { return sets_value && values.empty(); }
    void add(const Returned& value);
    // Adds what the expression after a `return` can be.
    void add_expression(CSpan expression, const Helpers& helpers, std::size_t depth = 0);
    // Adds those of every `return` and `yyterminate` in the code.
    void add_all_in(CSpan code, const Helpers& helpers, std::size_t depth = 0);

private:
    void add_call(std::string_view name, CSpan arguments, const Helpers& helpers,
                  std::size_t depth);

    std::size_t expressions_ = 0;
};

// `yylval.x = ...`, or `yylval->emplace<T>(...)`.
bool sets_token_value(CSpan expression);

}  // namespace plyx::detail::flex
