// The DFAs of all lexer states as one automaton over bytes that never stops. Where a token ends,
// it moves straight on to a "first row": a copy of the row that the next token has after its first
// byte. So a run of it needs no branch, and the rows that it went through tell the tokens.
//
// What it cannot do (going back to a shorter match, Boost.Regex, errors, a lead byte whose
// characters a pattern tells apart) ends the token with the outcome `undecided`.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/outcomes.hpp"

namespace plyx::detail {

using Row = std::uint16_t;

struct ByteTable {
    // Stays empty where there would be too many rows.
    ByteTable(const LexerTables& tables, const Outcomes& meanings, bool bytes);
    ByteTable(const ByteTable&) = delete;
    ByteTable& operator=(const ByteTable&) = delete;

    bool empty() const { return cells.empty(); }
    Row next(Row row, char byte) const { return columns[static_cast<unsigned char>(byte)][row]; }

    // Stored by column, so that finding the column does not wait for the row.
    std::array<const Row*, 256> columns{};
    const Row* at_end = nullptr;  // the column for the end of the text
    std::vector<Row> cells;
    Row least_first_row = 0;
    std::vector<std::int32_t> outcomes;  // by row: that of a token which ends in it
    // By lexer state and start state of its DFA: the row before a token.
    IdVector<LexerStateId, std::vector<Row>> entries;
};

}  // namespace plyx::detail
