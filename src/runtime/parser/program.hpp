// The LR tables joined with a language's actions, in the form that the driver's loop reads fastest.
//
// The stored tables are packed, and know nothing of actions. A Program unpacks them into one row of
// codes for each state, with a column for each symbol, so that a move takes one load.
//
// It also eliminates unit reductions: those by a rule of one symbol that has no action, such as
// `term : factor`. They change only the state, so the table leads straight to the state after them.
// That cannot be done in the stored tables, since the actions can change without them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/language/grammar.hpp"
#include "model/tables/lexer_tables.hpp"
#include "model/tables/parser_tables.hpp"
#include "plyx/detail/generated_parser.hpp"
#include "runtime/parser/slot_layout.hpp"
#include "runtime/types/user_code.hpp"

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
constexpr Code reduces = 1;      // names a reduction, not a state
constexpr Code keeps_token = 2;  // shifts no token; without `reduces`, the loop stops
constexpr Code has_value = 4;    // the token that it shifts has a value
constexpr Code flag_bits = 3;

// All three flags together stand for a unit reduction that this lookahead calls for. The bits
// above them are then its left-hand side.
constexpr Code unit = reduces | keeps_token | has_value;

constexpr Code error = keeps_token;
constexpr Code accept = keeps_token | 1U << flag_bits;
}  // namespace code

class Program {
public:
    // The grammar and the tables must outlive it.
    Program(const Grammar& of_grammar, const ParserTables& of_tables, const LexerTables& lexer,
            const TokenSemantics& tokens, RuleSemantics of_semantics);

    // Lets the driver's loop call generated code. Check it first with `fits` in generated.hpp.
    void use(const GeneratedParser& parser) { generated_ = &parser; }
    const GeneratedParser* generated() const { return generated_; }

    // Whether there is a table of every code, by state and symbol number. The largest grammars have
    // none, since filling it would slow the start of every program.
    bool is_dense() const { return !dense_.empty(); }
    const Code* dense() const { return dense_.data(); }
    const Reduction* reductions() const { return reductions_.data(); }
    const FromText* converters() const { return converters_.data(); }
    // Says by terminal which tokens need lookahead correction: the parser makes no reduction for
    // one until it knows that a shift will follow. Repair needs that for all terminals, and
    // `%contextual` for those that another token rule could replace. Returns null if no terminal
    // needs it.
    const std::uint8_t* checked_terminals(bool repairs) const {
        return repairs                ? all_terminals_.data()
               : in_conflict_.empty() ? nullptr
                                      : in_conflict_.data();
    }

    // The stack holds a state as its row: the offset in bytes of that row in the dense table. If
    // there is no dense table, the row is the state's number.
    static std::uint32_t row_shift(const Grammar& grammar, const ParserTables& tables);
    std::uint32_t row_of(StateId state) const { return state.index << row_shift_; }
    StateId state_of(std::uint32_t row) const { return StateId(row >> row_shift_); }

    // The code for going to `state`. It names a reduction if that is the state's only move.
    Code entering(StateId state) const { return entering_[state]; }
    Code code_of(Move move, TerminalId terminal) const {
        if (move.kind() == Move::Kind::reduce)
            return reducing(move.rule().index) | code::keeps_token;
        if (move.kind() != Move::Kind::shift) return code::error;
        return entering(move.state()) |
               (converters_[terminal.index] != nullptr ? code::has_value : 0);
    }

    // Whether all the rules that the state is in the middle of end in `-> fail`.
    bool leads_only_to_failure(StateId state) const {
        return only_fails_.has(state) && only_fails_[state];
    }

    const Grammar& grammar;
    const ParserTables& tables;
    const RuleSemantics semantics;

private:
    static Code reducing(std::size_t reduction) {
        return static_cast<Code>(reduction << code::flag_bits) | code::reduces;
    }

    void bind_failing_rules();
    Code code_to_enter(StateId state);
    void fill_dense(StateId state);
    // Returns the code's reduction if that is a unit reduction, and otherwise null.
    const Reduction* unit_reduction(Code code) const;
    Code past_unit_reductions(Code code, StateId below) const;

    const GeneratedParser* generated_ = nullptr;
    std::uint32_t row_shift_ = row_shift(grammar, tables);
    // One entry for each rule, and then one for each state whose only move reduces an empty rule.
    std::vector<Reduction> reductions_;
    std::vector<FromText> converters_;
    std::vector<std::uint8_t> all_terminals_;
    std::vector<std::uint8_t> in_conflict_;
    IdVector<StateId, Code> entering_;
    std::vector<Code> dense_;
    IdVector<StateId, bool> only_fails_;  // empty if no rule fails
};

}  // namespace plyx::detail
