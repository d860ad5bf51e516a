// The DFAs of all lexer states as one automaton over bytes, whose states are called rows. The byte
// table and the generated scanner are both made from it.
//
// What it cannot do (going back to a shorter match, Boost.Regex, errors, a lead byte whose
// characters a pattern tells apart) leads to a row that accepts nothing, so the scan is undecided.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "scan/byte_kinds.hpp"
#include "scan/outcomes.hpp"

namespace plyx::detail {

using ByteSet = std::bitset<256>;

struct ByteRange {
    unsigned first = 0;
    unsigned count = 0;
};

// The `most` longest ranges of ASCII bytes in the set.
std::vector<ByteRange> longest_ascii_ranges(const ByteSet& bytes, std::size_t most);

struct ByteRows {
    // Set in a cell where the token ends before the byte. The rest is the row that the next token
    // has after it, so a scan can run on without stopping.
    static constexpr std::uint32_t ends = 1U << 31;
    // The index in `Start::entries` for the start of the text.
    static constexpr std::size_t no_byte = 256;

    // How a token begins in one lexer state.
    struct Start {
        // By the byte before: a row whose cells all have `ends`.
        std::array<std::uint32_t, no_byte + 1> entries{};
        std::vector<std::uint32_t> distinct_entries;  // one for each start state of the DFA
        // ASCII bytes of which any run is dropped, and the accepts by which it is.
        ByteSet blanks;
        std::vector<std::uint32_t> blank_accepts;
    };

    // Stays empty if there would be more than `most` rows.
    ByteRows(const LexerTables& tables, const Outcomes& outcomes, bool bytes, std::size_t most);

    std::size_t size() const { return accepts.size(); }
    std::uint32_t cell(std::uint32_t row, std::size_t byte) const {
        return cells[row * kinds.all.size() + kinds.of_byte[byte]];
    }
    // The row after a token's first byte; none where that depends on the byte before.
    std::optional<std::uint32_t> first_row(const Start& start, std::size_t byte) const;
    // Whether no byte makes the token longer.
    bool is_last(std::uint32_t row) const;
    // The bytes on which it stays where it is.
    ByteSet loop_of(std::uint32_t row) const;

    ByteKinds kinds;
    std::vector<std::uint32_t> cells;    // by row and kind of byte
    std::vector<std::uint32_t> accepts;  // by row: that of a token which ends in it
    IdVector<LexerStateId, Start> starts;
};

}  // namespace plyx::detail
