// The automaton of byte_dfa.hpp, laid out so that the fast scanner does as little as it can for
// each byte.
//
// States are numbered so that one comparison tells what a state needs. Plain states come first.
// Then come the states with a loop, such as the inside of a name, where the scanner skips many
// bytes at once. Last come the boundary states, which stand for the flag `ends`: each is a copy of
// the state that a token is in after its first byte, and entering it means that the token before
// has ended.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "plyx/detail/skip.hpp"
#include "runtime/scanner/byte_dfa.hpp"

namespace plyx::detail {

using ByteState = std::uint16_t;

struct ByteTable {
    // Tests for the bytes of a loop. Four ranges are enough for the letters, digits and `_` of a
    // name. If a loop has more, the longest four are tested, and the other bytes take the ordinary
    // transition.
    using RunTest = std::array<RangeTest, 4>;

    // How a token begins in one lexer state.
    struct Start {
        // An entry of `first_bytes` is the outcome of a token of that one byte, or else one of
        // these.
        static constexpr std::uint32_t state_bit = 1U << 30;  // the other bits are the next state
        static constexpr std::uint32_t blank = 1U << 31;
        static constexpr std::uint32_t depends_on_byte_before = blank + 1;

        const ByteTable* table = nullptr;
        std::array<std::uint32_t, 256> first_bytes{};
        RunTest blanks{};
        // The state before a token, by the byte before it.
        std::array<ByteState, ByteDfa::no_byte + 1> entries{};
    };

    // `starts` stays empty if the states are too many for a ByteState.
    ByteTable(const LexerTables& tables, const Outcomes& meanings, bool bytes);
    ByteTable(const ByteTable&) = delete;
    ByteTable& operator=(const ByteTable&) = delete;

    ByteState next(ByteState state, char byte) const {
        return columns[static_cast<unsigned char>(byte)][state];
    }

    std::uint32_t first_looping_state = 0;
    std::uint32_t first_boundary_state = 0;

    // Transitions are stored by byte and then by state, so the processor can find a byte's column
    // before it knows the state.
    std::array<const ByteState*, 256> columns{};
    std::vector<ByteState> cells;
    std::vector<std::uint32_t> outcomes;      // by state: the outcome of a token that ends there
    std::vector<std::int32_t> lane_outcomes;  // the same, but negative for a dropped token
    std::vector<RunTest> runs;                // for each looping state
    std::vector<ByteState> originals;         // for each boundary state, the state that it copies
    IdVector<LexerStateId, Start> starts;
};

}  // namespace plyx::detail
