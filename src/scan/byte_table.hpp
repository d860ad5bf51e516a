// The byte rows as a table that is quick to run, for a lexer whose scanner is not generated code.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "plyx/detail/skip.hpp"
#include "scan/byte_rows.hpp"

namespace plyx::detail {

using Row = std::uint16_t;

struct ByteTable {
    // Enough for the letters, digits and `_` of a name. Of more ranges, the longest are skipped.
    using RunTest = std::array<RangeTest, 4>;

    // How a token begins in one lexer state.
    struct Start {
        // An opening is the outcome of a token of one byte, or one of these.
        static constexpr std::uint32_t row_bit = 1U << 30;  // beside the row after the byte
        static constexpr std::uint32_t blank = 1U << 31;
        static constexpr std::uint32_t depends_on_byte_before = blank + 1;

        const ByteTable* table = nullptr;
        std::array<std::uint32_t, 256> openings{};
        RunTest blanks{};
        std::array<Row, ByteRows::no_byte + 1> entries{};
    };

    // Has no starts where there would be too many rows.
    ByteTable(const LexerTables& tables, const Outcomes& meanings, bool bytes);
    ByteTable(const ByteTable&) = delete;
    ByteTable& operator=(const ByteTable&) = delete;

    Row next(Row row, char byte) const { return columns[static_cast<unsigned char>(byte)][row]; }

    // Plain rows come first, then those that skip a run, and then the first rows. A first row says
    // that a token has ended: it is a copy of the row that the next token has after one byte.
    std::uint32_t least_skipping_row = 0;
    std::uint32_t least_first_row = 0;

    // Stored by column, so that finding the column does not wait for the row.
    std::array<const Row*, 256> columns{};
    std::vector<Row> cells;
    std::vector<std::uint32_t> outcomes;      // by row: that of a token which ends in it
    std::vector<std::int32_t> lane_outcomes;  // the same, but negative for a dropped one
    std::vector<RunTest> runs;                // by row, from the least skipping one
    std::vector<Row> originals;               // by row, from the least first one
    IdVector<LexerStateId, Start> starts;
};

}  // namespace plyx::detail
