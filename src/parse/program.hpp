// The parser's tables joined with a language's actions, in the form that the driver's loop reads.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "language/grammar.hpp"
#include "parse/slot_layout.hpp"
#include "plyx/detail/generated_code.hpp"
#include "tables/parser_tables.hpp"
#include "types/user_code.hpp"

namespace plyx::detail {

// What reductions do. The driver cannot tell the user's actions from those that build a tree.
struct RuleSemantics {
    SlotLayout layout;
    IdVector<RuleId, Call> calls;
    // What the calls point at.
    std::vector<std::shared_ptr<const void>> owned;
};

// What to do next: three flags, and above them a state or a reduction. A state whose only move is a
// reduction is never entered; the code that would enter it names the reduction instead.
using Code = std::uint32_t;

namespace code {
constexpr Code reduces = 1;    // names a reduction, not a state
constexpr Code stays = 2;      // takes no token; without `reduces`, the loop stops
constexpr Code has_value = 4;  // the token that it takes has one
constexpr Code flag_bits = 3;

// All three flags: an idle reduction for this lookahead. Above them is its left-hand side.
constexpr Code renames = reduces | stays | has_value;

constexpr Code error = stays;
constexpr Code accept = stays | 1U << flag_bits;
}  // namespace code

class Program {
public:
    // `generated` may be null. The grammar and the tables must outlive it.
    Program(const Grammar& of_grammar, const ParserTables& of_tables,
            const ParserTables& of_sure_tables, const TokenSemantics& tokens,
            RuleSemantics of_semantics, const GeneratedCode* generated);

    // The parser that was generated with the tables, or null. It stands in for a dense table.
    auto coded() const { return coded_; }
    // Whether there is a table of every code, by state and symbol number. The largest grammars have
    // none, since it must be filled at each start.
    bool is_dense() const { return !dense_.empty(); }
    const Code* dense() const { return dense_.data(); }
    const Reduction* reductions() const { return reductions_.data(); }
    const FromText* makers() const { return makers_.data(); }

    // A state as a Frame and a Slot hold it: the offset in bytes of its part of the dense table if
    // there is one, and else its number.
    std::uint32_t mark_of(StateId state) const { return state.index << mark_shift_; }
    StateId state_of(std::uint32_t mark) const { return StateId(mark >> mark_shift_); }

    // What follows when the parser comes to `state`.
    Code entering(StateId state) const { return entering_[state]; }
    Code code_of(Move move, TerminalId terminal) const {
        if (move.kind() == Move::Kind::reduce) return reducing(move.rule().index) | code::stays;
        if (move.kind() != Move::Kind::shift) return code::error;
        return entering(move.state()) | (makers_[terminal.index] != nullptr ? code::has_value : 0);
    }

    const Grammar& grammar;
    const ParserTables& tables;
    const ParserTables& sure_tables;  // for the loops: see sure_moves.hpp
    const RuleSemantics semantics;

private:
    static Code reducing(std::size_t reduction) {
        return static_cast<Code>(reduction << code::flag_bits) | code::reduces;
    }

    Code code_to_enter(StateId state);
    void fill_dense(StateId state);
    // Reducing one symbol with nothing to do to its value changes only the state.
    const Reduction* idle_reduction(Code code) const;
    Code past_idle_reductions(Code code, StateId below) const;

    Stop (*coded_)(Frame& frame);
    std::uint32_t mark_shift_ = 0;
    std::vector<Reduction> reductions_;  // one a rule, then those that have a `mark`
    std::vector<FromText> makers_;
    IdVector<StateId, Code> entering_;
    std::vector<Code> dense_;
};

}  // namespace plyx::detail
