// The LR parser. It calls no strategy: it stops at an error or a fork, or for want of a token, and
// can go on from wherever its owner has put it.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "input/run.hpp"
#include "input/token_source.hpp"
#include "parse/program.hpp"
#include "parse/slot_stack.hpp"

namespace plyx::detail {

// What a program's reductions keep between them: a tree, or the repetitions that await an action.
struct Output {};

// That of the start symbol which the run's options ask for. Throws GrammarError.
StateId find_initial_state(const Run& run);

class Driver : private Frame {
public:
    // All must outlive it. With `scans_table`, the source's leases have a scan over a byte table.
    Driver(Run& run, const Program& program, TokenSource& source, bool scans_table, Output& output);

    // Actions know their driver only as a Frame.
    static Driver& of(Frame& frame) { return static_cast<Driver&>(frame); }
    Run& run() const { return run_; }
    const Program& program() const { return program_; }
    Output& output() const { return output_; }
    SlotStack& slots() { return slots_; }

    // Parses as far as it can.
    Stop advance();
    // For when a stream's text may have moved.
    void follow_text() {
        lease.text = run_.text().data();
        text_from = run_.text_from();
    }

    // --- Tokens
    TokenSource& source() const { return *source_; }
    // For a strategy that stands between the source and the driver, before the first token.
    // That puts the value of each token in `value`.
    void read_from(TokenSource& source, Box& value) {
        source_ = &source;
        given = value_ = &value;
    }
    // What a callback gave to the lookahead.
    Box& token_value() const { return *value_; }
    // Makes sure that there is a lookahead. False if there is none yet.
    bool read_token();
    bool has_lookahead() const { return lookahead.outcome != Hit::none; }
    const Hit& token() const { return lookahead; }
    void drop_token() { lookahead.outcome = Hit::none; }
    void change_lexer_state(StateChange change, Span place) {
        source_->change_state(change, place, lease);
    }
    // The loops count nothing. So this rises by one for each of the next `count` tokens that are
    // taken, and after those it may lag.
    std::size_t tokens_taken() const { return tokens_read_ - (has_lookahead() ? 1 : 0); }
    std::size_t tokens_read() const { return tokens_read_; }
    void count_tokens(std::size_t count) {
        tokens_to_count_ = count;
        lease.revoke();
    }

    // --- States
    StateId initial_state() const { return initial_state_; }
    StateId state() const { return program_.state_of(mark); }
    // With `depth` symbols on the stack.
    StateId state_at(std::size_t depth) const;
    // The same of the stack as the last shift left it. Reductions since then were made for one
    // lookahead, or by default, and hide what else could have come.
    std::size_t shifted_depth() const { return slots_.index_of(shifted_top); }
    StateId shifted_state(std::size_t depth) const;
    const Slot& shifted_slot(std::size_t index) const;

    // --- Single moves, for strategies
    // Shifts a token that is not the lookahead. False if its value cannot be made.
    bool shift(const Hit& token, Box& value, StateId to);
    // Goes on to the state after the left-hand side, unless the action fails.
    std::optional<Stop> reduce(RuleId rule);
    // Puts a symbol with no value on the stack, and leaves the state as it is.
    Slot& push(const Slot& header);
    // Runs the rule's action on the top symbols, and leaves the state as it is. An empty rule's
    // symbol stands at the end of the top one. False if the action failed.
    bool fold(RuleId rule);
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

    bool ask_source();
    std::optional<Stop> check_guess();
    std::optional<RuleId> reduction_before_near_shift() const;
    std::optional<Stop> step();
    bool shift_lookahead(StateId to);
    void invent_value(Slot& slot, TerminalId terminal);
    void grow();
    void bound_stack();

    Run& run_;
    const Program& program_;
    TokenSource* source_;
    Box* value_ = &run_.token_value();
    Output& output_;
    const bool scans_table_;
    const StateId initial_state_;

    std::size_t tokens_read_ = 0;
    std::size_t tokens_to_count_ = 0;
    std::size_t ends_read_ = 0;

    std::array<std::byte, 2048> first_slots_;
    SlotStack slots_;
    // The headers of the shifted stack's top slots, from the top down, as far as `last_shift` says.
    std::vector<Slot> saved_slots_;
};

}  // namespace plyx::detail
