// What a plain rule asks beyond its symbols. In
//
//     stmt : [+Top] !'{' expr[-Top] %sameline '++'
//
// the rule has the symbols `expr '++'` and four conditions, one of each kind. All of them are
// settled when the tables are built: see compiler/lr/conditional_automaton.hpp.
#pragma once

#include <compare>
#include <cstdint>

#include "model/language/ids.hpp"

namespace plyx::detail {

struct Condition {
    enum class Kind : std::uint8_t {
        guard,      // the rule exists only where `flag` has the value `is_on`
        setting,    // `flag` has the value `is_on` in the symbol at `position`
        barred,     // what follows `position` does not start with `symbol`
        same_line,  // no line break comes at `position`
    };

    Kind kind = Kind::guard;
    std::uint32_t position = 0;  // the number of the rule's symbols that come before it
    std::uint32_t flag = 0;      // in `Grammar::flags`
    bool is_on = false;
    SymbolId symbol = {};

    friend auto operator<=>(const Condition&, const Condition&) = default;
};

// So a set of flags fits one word.
constexpr std::uint32_t max_flags = 64;

// The next token, as far as a move of the parser can depend on it.
struct Lookahead {
    constexpr Lookahead() = default;
    constexpr Lookahead(TerminalId of_terminal, bool has_break = false)
        : terminal(of_terminal), follows_line_break(has_break) {}

    TerminalId terminal;
    bool follows_line_break = false;

    friend auto operator<=>(const Lookahead&, const Lookahead&) = default;
};

}  // namespace plyx::detail
