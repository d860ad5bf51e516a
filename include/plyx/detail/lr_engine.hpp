// The state of an LR parser, and its two moves: shift and reduce. They are in a header because
// three kinds of code inline them: the library's loop over the tables, generated parsers, and the
// wrappers around a user's actions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <system_error>

#include "plyx/detail/box.hpp"
#include "plyx/detail/fast_path.hpp"
#include "plyx/detail/from_text.hpp"
#include "plyx/detail/slot.hpp"

namespace plyx::detail {

// Why a parser has stopped.
enum class Stop { needs_token, accept, fork, syntax_error, failed_rule, bad_value, gave_up };

// The base of what reductions build beside the stack: a tree, or the lists that await an action.
struct Output {};

struct StackEnd {
    Slot* top = nullptr;
    Slot* limit = nullptr;  // when `top` is here, the next push must grow the stack
};

// What the parser needs to reduce by one rule. Its size is a power of two, so that indexing an
// array of them takes no multiplication.
struct alignas(64) Reduction {
    static constexpr std::uint32_t no_row = ~std::uint32_t{0};

    Call call;
    std::int32_t to_first = 0;  // the distance in bytes from the top slot to the rule's first
    std::uint32_t length = 0;   // the number of symbols on the right-hand side
    // If this is an empty rule that is the only move of one state, this holds that state, encoded
    // as `Frame::row` is.
    std::uint32_t row = no_row;
};

// The state of one LR parser: its stack, its lookahead and its current state. The library's Driver
// derives from this, and inline code sees only this part of it.
struct Frame {
    // A syntax error is explained by the stack as the last shift left it, before any reductions for
    // the wrong token. That stack ends at `shifted_top`.
    struct LastShift {
        std::uint32_t terminal = 0;
        std::uint32_t saved_slots = 0;  // how many of its slots empty rules have overwritten since
    };

    FastPath fast_path;
    // If there is no lookahead, its `end` still says where the next scan starts.
    TokenMatch lookahead{TokenMatch::none, 0, 0};
    StackEnd stack;
    std::uint32_t row = 0;  // the current state: see `Program::row_of`
    bool rule_failed = false;
    Slot* shifted_top = nullptr;
    LastShift last_shift;

    std::ptrdiff_t stride = 0;  // the size of a slot with its value
    const Reduction* reductions = nullptr;
    const FromText* converters =
        nullptr;                 // by terminal; null for one that has no value on the stack
    std::size_t text_from = 0;   // A stream has discarded the fast path's text before this offset.
    const Box* given = nullptr;  // the lookahead's value, if a callback gave it one
    Output* results = nullptr;
};

// The library does the rare steps, which are not worth inlining.
bool ask_for_token(Frame& frame);
void grow_stack(Frame& frame);
bool make_value(Frame& frame, Slot* slot);
void make_room_for_empty(Frame& frame);
void move_empty_slots_on(Frame& frame, Slot* first);

// Makes the moves on a Frame. An engine is a local variable whose functions are all inlined, so its
// copies of the frame's members stay in registers. They are stored in the frame only before code
// that can read them, or throw.
struct LrEngine {
    Frame& frame;
    Slot* top = frame.stack.top;
    std::uint32_t row = frame.row;
    std::uint32_t terminal = frame.lookahead.outcome;
    std::size_t begin = frame.lookahead.begin;
    std::size_t at = frame.lookahead.end;

    [[gnu::always_inline]] void store() const {
        frame.stack.top = top;
        frame.row = row;
        frame.lookahead = {terminal, begin, at};
    }

    [[gnu::always_inline]] Stop stop(Stop reason) const {
        store();
        return reason;
    }

    [[gnu::always_inline]] bool has_lookahead() const { return terminal != TokenMatch::none; }

    [[gnu::always_inline]] void take(PackedMatch found) {
        terminal = found.outcome;
        at = found.end;
        begin = at - found.size;
    }

    [[gnu::always_inline]] void take(const TokenMatch& match) {
        terminal = match.outcome;
        begin = match.begin;
        at = match.end;
    }

    // Asks the tokenizer for the lookahead, after the fast path has found no plain token. Returns
    // false if the driver has to take over.
    [[gnu::always_inline]] bool ask() {
        store();
        const bool has_terminal = ask_for_token(frame);
        take(frame.lookahead);
        return has_terminal;
    }

    // Pushes the lookahead, whose terminal is `symbol`. Returns false if its value cannot be made.
    [[gnu::always_inline]] bool shift(std::uint32_t symbol, bool has_value) {
        if (top == frame.stack.limit) [[unlikely]] {
            frame.stack.top = top;
            grow_stack(frame);
            top = frame.stack.top;
        }
        Slot* const slot = ::new (top->plus_bytes(frame.stride)) Slot{row, symbol, begin, at};
        if (has_value) {
            frame.stack.top = top;
            const bool is_made = frame.given->type() == nullptr &&
                                 frame.converters[symbol](frame.fast_path.text, {begin, at},
                                                          slot->storage()) == std::errc();
            if (!is_made && !make_value(frame, slot)) return false;
        }
        frame.shifted_top = top = slot;
        frame.last_shift = {symbol, 0};
        terminal = TokenMatch::none;
        begin = 0;  // so that no register keeps it
        return true;
    }

    // Replaces the rule's symbols with its left-hand side, whose `below` then tells where to go.
    // Returns false if the action failed.
    [[gnu::always_inline]] bool reduce(const Reduction& reduction) {
        const std::uint32_t length = reduction.length;
        if (length == 0) push_empty();
        Slot* const first = length > 1 ? top->plus_bytes(reduction.to_first) : top;
        if (length > 1 && first->begin == first->end) [[unlikely]] {
            frame.stack.top = top;
            move_empty_slots_on(frame, first);
        }
        const Call::Invoke invoke = reduction.call.invoke;
        if (invoke != nullptr) {
            frame.stack.top = top;
            frame.lookahead.outcome = terminal;
            invoke(reduction.call, first, frame.fast_path.text, frame);
        }
        if (length > 1) first->end = top->end;
        top = first;
        return !frame.rule_failed;
    }

    [[gnu::always_inline]] void push_empty() {
        if (top == frame.stack.limit || top < frame.shifted_top) [[unlikely]] {
            frame.stack.top = top;
            make_room_for_empty(frame);
            top = frame.stack.top;
        }
        top = ::new (top->plus_bytes(frame.stride)) Slot{row, Slot::no_value, top->end, top->end};
    }
};

}  // namespace plyx::detail
