// The LR parser: a stack, a lookahead token, and the moves of the tables. It only stops at a syntax
// error, at a GLR conflict, or when no token has come yet. A strategy (strategy.hpp) then changes
// the stack or the input with the single moves below, and lets it go on.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/input/parse_context.hpp"
#include "runtime/input/token_source.hpp"
#include "runtime/parser/program.hpp"
#include "runtime/parser/simulator.hpp"
#include "runtime/parser/slot_stack.hpp"

namespace plyx::detail {

// Returns the first state of the start symbol that the options ask for. Throws GrammarError.
StateId find_initial_state(const ParseContext& context);

class Driver : private Frame {
public:
    // All the arguments must outlive the driver.
    Driver(ParseContext& context, const Program& program, TokenSource& source, Output& output);

    // Actions know their driver only as a Frame.
    static Driver& of(Frame& frame) { return static_cast<Driver&>(frame); }
    ParseContext& context() const { return context_; }
    const Program& program() const { return program_; }
    Output& output() const { return *results; }
    SlotStack& slots() { return slots_; }

    // Parses as far as it can.
    Stop advance();
    // Call this whenever a stream's text may have moved in memory.
    void follow_text() {
        fast_path.text = context_.text().data();
        text_from = context_.text_from();
    }

    // --- Tokens
    TokenSource& source() const { return *source_; }
    // Replaces the token source, so that a strategy can filter or replay the tokens.
    void read_from(TokenSource& source) { source_ = &source; }
    // The value that a token callback gave to the lookahead.
    Box& token_value() const { return *value_; }
    // Makes sure that there is a lookahead. False if there is none yet.
    bool read_token();
    bool has_lookahead() const { return lookahead.outcome != TokenMatch::none; }
    // The lookahead. A DEDENT stands at the end of the token before it, so that a block ends there.
    const TokenMatch& token() const { return lookahead; }
    // The lookahead as the source gave it, which is where an error belongs.
    TokenMatch token_as_read() const;
    // Tells the source that the next token will follow the one that was shifted last.
    void note_last_shift() {
        if (has_after_) source_->note_previous(TerminalId(last_shift.terminal));
    }
    void drop_token() { lookahead.outcome = TokenMatch::none; }
    void change_lexer_state(StateChange change, Span place) {
        source_->change_state(change, place, fast_path);
    }
    // Tokens that are scanned on the fast path are not counted. So the two counts are exact only
    // after a call of `count_tokens`, which turns the fast path off for the next `count` tokens.
    std::size_t tokens_taken() const { return tokens_read_ - (has_lookahead() ? 1 : 0); }
    std::size_t tokens_read() const { return tokens_read_; }
    void count_tokens(std::size_t count) {
        tokens_to_count_ = count;
        fast_path.turn_off();
    }

    // --- States
    StateId initial_state() const { return initial_state_; }
    StateId state() const { return program_.state_of(row); }
    // The state that the parser was in when it had only `depth` of its symbols.
    StateId state_at(std::size_t depth) const;
    // The next three describe the stack as the last shift left it. Reductions since then were made
    // for one lookahead, or by default, and hide what else could have come.
    std::size_t shifted_depth() const { return slots_.index_of(shifted_top); }
    StateId shifted_state(std::size_t depth) const;
    const Slot& shifted_slot(std::size_t index) const;
    // Makes the present stack count as the one that the last shift left.
    void forget_last_shift();
    // Returns the simulator, which also starts from the stack as the last shift left it.
    Simulator& simulator();
    bool can_shift(Lookahead next) { return simulator().can_shift(simulator().start(), next); }
    // Makes the key for the tables of a terminal at `offset`: the terminal, and whether a line
    // break lies between it and the last shifted token.
    Lookahead lookahead_at(TerminalId terminal, std::size_t offset) const {
        return {terminal, context_.has_line_break(shifted_slot(shifted_depth()).end, offset)};
    }
    // The move of the present state on the lookahead.
    Move next_move() const;

    // --- Single moves, for strategies
    // Makes the one move that the tables give.
    std::optional<Stop> step();
    // Shifts a token that is not the lookahead. False if its value cannot be made.
    bool shift(const TokenMatch& token, Box& value, StateId to);
    // Goes on to the state after the left-hand side, unless the action fails.
    std::optional<Stop> reduce(RuleId rule);
    // Puts a symbol with no value on the stack, and leaves the state as it is.
    Slot& push(const Slot& header);
    // Runs the rule's action on the top symbols, and leaves the state as it is. An empty rule's
    // symbol stands at the end of the top one. False if the action failed.
    bool reduce_without_goto(RuleId rule);
    // Removes the top symbol, and goes back to the state before it.
    void pop();
    // Goes on in `state`, as if the top symbol, which is `terminal`, had just been shifted.
    void resume_after(TerminalId terminal, StateId state);
    void trace(Step::Kind kind, SymbolId symbol, Span span, StateId state, RuleId rule = {}) const;

    // --- What an action has asked for through its Control
    void fail_rule() { rule_failed = true; }
    void forget_failure() { rule_failed = false; }
    bool ends_recovery = false;

private:
    friend bool ask_for_token(Frame& frame);
    friend void grow_stack(Frame& frame);
    friend bool make_value(Frame& frame, Slot* slot);
    friend void make_room_for_empty(Frame& frame);

    Stop run_fast(bool uses_generated);
    bool ask_source();
    std::optional<Stop> check_lookahead();
    bool shift_lookahead(StateId to);
    void invent_value(Slot& slot, TerminalId terminal);
    void grow();
    void bound_stack();

    ParseContext& context_;
    const Program& program_;
    TokenSource* source_;
    Box* value_ = &context_.token_value();
    const std::uint8_t* const checked_terminals_;
    const StateId initial_state_;
    const std::optional<TerminalId> dedent_;
    const bool has_after_ = !context_.lexicon().kept_after.empty();
    std::size_t dedent_read_at_ = 0;

    bool is_lookahead_checked_ = false;
    std::unique_ptr<Simulator> simulator_;  // Most parses never need one.
    StateId resumed_state_;                 // from `forget_last_shift`

    std::size_t tokens_read_ = 0;
    std::size_t tokens_to_count_ = 0;
    std::size_t ends_read_ = 0;

    std::array<std::byte, 2048> first_slots_;
    SlotStack slots_;
    // The slots that empty rules have overwritten since the last shift, from the top down and
    // without their values. Only the first `last_shift.saved_slots` are valid.
    std::vector<Slot> saved_slots_;
};

}  // namespace plyx::detail
