// What the scanner returns: a span of the text, and a number that says what has matched there.
#pragma once

#include <cstddef>
#include <cstdint>

#include "plyx/span.hpp"

namespace plyx::detail {

struct TokenMatch {
    // An outcome below the number of terminals is a finished token of that terminal. Higher ones
    // stand for rules that need the tokenizer, such as those with a callback. The three constants
    // below are higher still.
    static constexpr std::uint32_t undecided = 0x3FFF'FFFD;  // the general scanner must decide
    static constexpr std::uint32_t dropped = 0x3FFF'FFFE;    // such as a comment
    static constexpr std::uint32_t none = 0x3FFF'FFFF;       // no token has been read
    // This bit is added to the terminal of a token that a repair has inserted.
    static constexpr std::uint32_t invented = 1U << 31;

    std::uint32_t outcome;
    std::size_t begin;
    std::size_t end;

    Span span() const { return {begin, end}; }
};

}  // namespace plyx::detail
