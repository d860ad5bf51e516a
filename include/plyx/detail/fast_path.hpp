// The fast path lets the parser scan a stretch of text by itself, without calling the tokenizer. A
// plain token, one with no callback and no change of state, then goes from the input to the stack
// in registers. At any other match the parser calls the tokenizer again.
#pragma once

#include <cstddef>
#include <cstdint>

#include "plyx/detail/token_match.hpp"

namespace plyx::detail {

// A TokenMatch that is small enough to be returned in two registers.
struct PackedMatch {
    std::uint32_t outcome;
    std::uint32_t size;
    std::size_t end;

    [[gnu::always_inline]] static PackedMatch between(std::uint32_t outcome, std::size_t begin,
                                                      std::size_t end) {
        return {outcome, static_cast<std::uint32_t>(end - begin), end};
    }
    [[gnu::always_inline]] static PackedMatch undecided(std::size_t begin) {
        return {TokenMatch::undecided, 0, begin};
    }
    TokenMatch unpacked() const { return {outcome, end - size, end}; }
};

struct FastPath {
    const char* text = nullptr;
    // A scan reads only below this offset. It is 0 while the fast path is off.
    std::size_t limit = 0;
    const void* start = nullptr;  // the ByteTable::Start of the lexer's current state

    void turn_off() { limit = 0; }
    [[gnu::always_inline]] unsigned char byte(std::size_t at) const {
        return static_cast<unsigned char>(text[at]);
    }
};

}  // namespace plyx::detail
