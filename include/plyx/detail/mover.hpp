// The moves of an LR parser, written once for the loops over the tables and for generated code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <system_error>

#include "plyx/detail/box.hpp"
#include "plyx/detail/from_text.hpp"
#include "plyx/detail/lease.hpp"
#include "plyx/detail/slot.hpp"

namespace plyx::detail {

// Why a parser does not go on.
enum class Stop { needs_token, accept, fork, syntax_error, failed_rule, bad_value, gave_up };

struct StackEnd {
    Slot* top = nullptr;
    Slot* limit = nullptr;  // when `top` is here, the next push must grow the stack
};

// Its size is a power of two, so that its number finds it with no multiplication.
struct alignas(64) Reduction {
    static constexpr std::uint32_t no_mark = ~std::uint32_t{0};

    Call call;
    std::int32_t to_first = 0;     // in bytes from the top slot
    std::uint32_t length = 0;      // of the right-hand side
    std::uint32_t mark = no_mark;  // of a state whose only move is this empty rule
};

// The part of a driver that its moves read and change.
struct Frame {
    struct LastShift {
        std::uint32_t terminal = 0;
        std::uint32_t saved_slots =
            0;  // of the stack as it left it, before empty rules wrote there
    };

    Lease lease;
    Hit lookahead{Hit::none, 0, 0};  // without one, its end is still where the next scan starts
    StackEnd stack;
    std::uint32_t mark = 0;  // the state, as its Program marks it
    bool rule_failed = false;
    Slot* shifted_top = nullptr;
    LastShift last_shift;

    std::ptrdiff_t stride = 0;
    const Reduction* reductions = nullptr;
    const FromText* makers = nullptr;  // by terminal; null for one that has no value on the stack
    std::size_t text_from = 0;         // the lease's text lacks what a stream had before it
    const Box* given = nullptr;        // the lookahead's value, if a callback gave it one
};

// The rare steps, which a Mover leaves to its driver.
bool ask_for_token(Frame& frame);
void grow_stack(Frame& frame);
bool make_value(Frame& frame, Slot* slot);
void make_room_for_empty(Frame& frame);
void move_empty_slots_on(Frame& frame, Slot* first);

// It is a local variable whose functions are all inlined, so its members stay in registers. They
// are stored in the frame only before code that can read them, or throw.
struct Mover {
    Frame& frame;
    Slot* top = frame.stack.top;
    std::uint32_t mark = frame.mark;
    std::uint32_t terminal = frame.lookahead.outcome;
    std::size_t begin = frame.lookahead.begin;
    std::size_t at = frame.lookahead.end;
    std::size_t in_line_until = find_in_line_limit();

    // Below it, generated code may begin a scan in line, and read two bytes unchecked.
    [[gnu::always_inline]] std::size_t find_in_line_limit() const {
        const bool is_generated = frame.lease.scanner.generated_state != Scanner::not_generated;
        return is_generated && frame.lease.limit > 0 ? frame.lease.limit - 1 : 0;
    }

    [[gnu::always_inline]] void store() const {
        frame.stack.top = top;
        frame.mark = mark;
        frame.lookahead = {terminal, begin, at};
    }

    [[gnu::always_inline]] Stop stop(Stop reason) const {
        store();
        return reason;
    }

    [[gnu::always_inline]] bool has_lookahead() const { return terminal != Hit::none; }

    [[gnu::always_inline]] void take(Found found) {
        terminal = found.outcome;
        at = found.end;
        begin = at - found.size;
    }

    // Of a match that starts at `at`.
    [[gnu::always_inline]] void take(Ending ending) {
        terminal = ending.outcome;
        begin = at;
        at = ending.end;
    }

    [[gnu::always_inline]] void take(const Hit& hit) {
        terminal = hit.outcome;
        begin = hit.begin;
        at = hit.end;
    }

    [[gnu::always_inline]] void scan() { take(frame.lease.scanner.scan(frame.lease, at)); }

    // For when a scan has found something other than a terminal. False if the driver must go on.
    [[gnu::always_inline]] bool ask() {
        store();
        const bool has_terminal = ask_for_token(frame);
        take(frame.lookahead);
        in_line_until = find_in_line_limit();
        return has_terminal;
    }

    // `symbol` is the lookahead's terminal. False if its value cannot be made.
    [[gnu::always_inline]] bool shift(std::uint32_t symbol, bool has_value) {
        if (top == frame.stack.limit) [[unlikely]] {
            frame.stack.top = top;
            grow_stack(frame);
            top = frame.stack.top;
        }
        Slot* const slot = ::new (top->plus_bytes(frame.stride)) Slot{mark, symbol, begin, at};
        if (has_value) {
            frame.stack.top = top;
            const bool is_made =
                frame.given->type() == nullptr &&
                frame.makers[symbol](frame.lease.text, {begin, at}, slot->storage()) == std::errc();
            if (!is_made && !make_value(frame, slot)) return false;
        }
        frame.shifted_top = top = slot;
        frame.last_shift = {symbol, 0};
        terminal = Hit::none;
        begin = 0;  // so that no register keeps it
        return true;
    }

    // For generated code, which knows the terminal but not its type.
    [[gnu::always_inline]] bool shift(std::uint32_t symbol) {
        return shift(symbol, frame.makers[symbol] != nullptr);
    }

    // Replaces the rule's symbols with its left-hand side, whose `below` then tells where to go.
    // `length` is the reduction's own, which generated code knows. False if the action failed.
    [[gnu::always_inline]] bool reduce(const Reduction& reduction, std::uint32_t length) {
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
            invoke(reduction.call, first, frame.lease.text, frame);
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
        top = ::new (top->plus_bytes(frame.stride)) Slot{mark, Slot::no_value, top->end, top->end};
    }
};

}  // namespace plyx::detail
