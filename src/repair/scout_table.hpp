// The parser's tables in the form that a Scout reads: one load a move, and nothing about values.
#pragma once

#include <cstdint>
#include <vector>

#include "language/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

class ScoutTable {
public:
    // A cell with neither flag is the mark of the state to go to. A reduction has its length above
    // the flags, and above that the number of its left-hand side.
    static constexpr std::uint32_t reduces = 1;
    static constexpr std::uint32_t stops = 2;  // at an error or a fork
    static constexpr std::uint32_t flag_bits = 2;
    static constexpr std::uint32_t length_bits = 12;

    ScoutTable(const Grammar& of_grammar, const ParserTables& of_tables);

    // Null for a grammar that is too large. Its scout reads the packed tables.
    const std::uint32_t* cells() const { return cells_.empty() ? nullptr : cells_.data(); }
    // The offset in bytes of the state's cells.
    std::uint32_t mark_of(StateId state) const { return state.index * row_size_; }
    StateId state_of(std::uint32_t mark) const { return StateId(mark / row_size_); }

    const Grammar& grammar;
    const ParserTables& tables;

private:
    std::uint32_t cell_of(StateId from, Move move) const;
    std::uint32_t entering(StateId from, StateId to) const;

    std::uint32_t row_size_ = 1U << flag_bits;
    std::vector<std::uint32_t> cells_;
};

}  // namespace plyx::detail
