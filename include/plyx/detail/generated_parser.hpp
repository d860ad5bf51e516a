// What generated source hands to the library beside its tables: a parser's states as code.
//
// A generated parser is a fast path of the table-driven one, and works on the same stack. It runs
// while the input has plain tokens that fit. At anything else, such as a callback, an error or the
// end of the text, it returns. The tables then handle one token, and call it again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "plyx/detail/slot.hpp"

namespace plyx::detail {

struct GeneratedParser {
    // The code may read this many bytes past its limit.
    static constexpr std::size_t margin = 64;

    // Parses the tokens that start before `limit`. The frame has no lookahead, before or after.
    // `text` is the fast path's text, or a copy of its end that is padded with NULs. The code
    // leaves each token that touches a NUL to the tables. Returns false if the next move is a
    // reduction that the tables must make before they read a token.
    using Function = bool (*)(Frame& frame, const char* text, std::size_t limit);

    std::span<const Function> functions;  // by lexer state; null where the tables do all the work

    // The rest says what the code assumes beyond the tables. See runtime/parser/generated.hpp.
    std::uint64_t token_rules_hash = 0;
    bool stops_at_comments = false;
    std::span<const std::uint32_t> stops_at_rules = {};  // sorted

    // Quicker forms of the tree builder's actions, by rule; null where there is none.
    std::span<const Call::Invoke> tree_actions = {};
    std::uint64_t tree_rules_hash = 0;
};

}  // namespace plyx::detail
