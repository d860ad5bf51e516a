// The parser's tables joined with a language's actions, in the form that the driver's loop reads.
#pragma once

#include <cstdint>
#include <vector>

#include "language/grammar.hpp"
#include "plyx/detail/mover.hpp"
#include "plyx/tables.hpp"
#include "runtime/semantics.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// What to do next: three flags, and above them a row or a reduction. A state whose only move is a
// reduction is never entered; the code that would enter it names the reduction instead.
using Code = std::uint32_t;

namespace code {
constexpr Code reduces = 1;    // names a reduction, not a row
constexpr Code stays = 2;      // takes no token; without `reduces`, the loop stops
constexpr Code has_value = 4;  // the token that it takes has one
constexpr Code flag_bits = 3;

// All three flags: an idle reduction for this lookahead. Above them is its left-hand side.
constexpr Code renames = reduces | stays | has_value;

constexpr Code error = stays;
constexpr Code accept = stays | 1U << flag_bits;
}  // namespace code

// Whether a state with this kernel item has shifted the end of the input.
inline bool is_accepting(const Grammar& grammar, LrItem item) {
    return item.rule.index < grammar.starts.size() && item.dot == 2;
}

class Program {
public:
    // What a row is shifted by where there is no dense table.
    static constexpr std::uint32_t least_row_shift = code::flag_bits;

    Program(const Grammar& grammar, const ParserTables& tables, const RuleSemantics& semantics,
            CodedDriver generated);

    // The driver that was generated with the tables, or null. It stands in for a dense table.
    CodedDriver coded() const { return coded_; }

    // Whether there is a table of every code, by row and symbol number. Only small grammars have
    // one, since it must be filled at each start.
    bool is_dense() const { return !dense_.empty(); }
    const Code* dense() const { return dense_.data(); }
    const Reduction* reductions() const { return reductions_.data(); }

    // A row is the offset in bytes of a state's part of the dense table, whether or not there is
    // one.
    Code row_of(StateId state) const { return state.index << row_shift_; }
    StateId state_of(Code row) const { return StateId(row >> row_shift_); }

    // What follows when the parser comes to `state`.
    Code entering(StateId state) const { return entering_[state]; }
    Code code_of(Move move, TerminalId terminal) const {
        if (move.kind() == Move::Kind::reduce) return reducing(move.rule().index) | code::stays;
        if (move.kind() != Move::Kind::shift) return code::error;
        return entering(move.state()) | shift_flags_[terminal];
    }

private:
    static Code reducing(std::size_t reduction) {
        return static_cast<Code>(reduction << code::flag_bits) | code::reduces;
    }

    void fill_row(StateId state, const Grammar& grammar, const ParserTables& tables);
    // Reducing one symbol with nothing to do to its value changes only the state.
    const Reduction* idle_reduction(Code code) const;
    Code past_idle_reductions(Code code, StateId below, const ParserTables& tables) const;

    CodedDriver coded_;
    std::uint32_t row_shift_ = least_row_shift;
    std::vector<Reduction> reductions_;  // one a rule, then those that have a `row`
    IdVector<StateId, Code> entering_;
    IdVector<TerminalId, Code> shift_flags_;
    std::vector<Code> dense_;
};

}  // namespace plyx::detail
