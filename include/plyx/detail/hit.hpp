// One match of a token rule, or one token. Inline code reads these in batches.
#pragma once

#include <cstddef>
#include <cstdint>

#include "plyx/span.hpp"

namespace plyx::detail {

struct Hit {
    // An outcome below the number of terminals is a terminal that needs no more work. Above them
    // come the matches that the tokenizer must see, and then these.
    static constexpr std::uint32_t undecided = 0x3FFF'FFFD;  // a quick scan cannot tell
    static constexpr std::uint32_t dropped = 0x3FFF'FFFE;
    static constexpr std::uint32_t none = 0x3FFF'FFFF;
    // Set beside the terminal of a token that a repair assumed.
    static constexpr std::uint32_t invented = 1U << 31;
    // Set beside the terminal of a token whose value a repair holds, until it gives the token on.
    static constexpr std::uint32_t has_held_value = 1U << 30;

    std::uint32_t outcome;
    std::size_t begin;
    std::size_t end;

    Span span() const { return {begin, end}; }
};

}  // namespace plyx::detail
