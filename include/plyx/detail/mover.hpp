// The moves of an LR parser, for the loop over the tables and for a driver that is generated as
// code. A change to what generated code calls must raise PLYX_CODED_DRIVER.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <system_error>

#include "plyx/detail/box.hpp"
#include "plyx/detail/from_text.hpp"
#include "plyx/detail/hit.hpp"
#include "plyx/detail/slot.hpp"

namespace plyx::detail {

enum class Stop { needs_token, accept, syntax_error, failed_rule, bad_value, out_of_steps };

// The tokens that are ready. Each outcome is a terminal.
struct Window {
    const Hit* next = nullptr;
    const Hit* last = nullptr;
};

struct StackEnd {
    Slot* top = nullptr;
    Slot* limit = nullptr;  // when `top` is here, the next push must grow the stack
};

// Its size is a power of two, so a code finds it with no multiplication.
struct alignas(64) Reduction {
    static constexpr std::uint32_t no_row = ~std::uint32_t{0};

    Call call;
    std::int32_t to_first = 0;   // in bytes from the top slot; positive for an empty rule
    std::uint32_t row = no_row;  // of a state whose only move is this empty rule
    std::uint32_t rule = 0;
};

// The part of a driver that every move changes.
struct DriverState {
    std::uint32_t code = 0;  // a row, or a reduction that needs no token
    bool has_lookahead = false;
    bool rule_failed = false;
    std::uint32_t settled_terminal = 0;  // of the last shift
    Slot* settled_top = nullptr;         // as the last shift left it
};

// The rare steps, which a Mover leaves to its driver.
bool read_token(Driver& driver);
void grow_stack(Driver& driver);
bool make_value(Driver& driver, void* to, const Hit& token);
Slot* push_empty(Driver& driver, std::uint32_t row);
std::uint32_t first_offset(Driver& driver, Slot* first);

// It is a local variable whose functions are all inlined, so `next`, `top` and `row` stay in
// registers. They are stored in the driver only before code that can read them, or throw.
struct Mover {
    Driver& driver;
    DriverState& progress;
    Window& window;
    StackEnd& stack;
    const Box& given;
    const Reduction* reductions;
    const Conversion* conversions;  // by terminal
    const ValueType* const* types;  // of what a terminal leaves on the stack
    const char* text;
    std::ptrdiff_t stride;

    const Hit* next = window.next;
    Slot* top = stack.top;
    std::uint32_t row = 0;

    [[gnu::always_inline]] void store() const {
        window.next = next;
        stack.top = top;
    }

    [[gnu::always_inline]] Stop stop(Stop reason) const {
        store();
        progress.code = row;
        return reason;
    }

    // Makes sure that there is a token at `next`. False if there is none yet.
    [[gnu::always_inline]] bool look() {
        if (next != window.last) [[likely]] {
            return true;
        }
        store();
        if (!read_token(driver)) return false;
        next = window.next;
        return true;
    }

    // False if the token's value cannot be made.
    [[gnu::always_inline]] bool shift(std::uint32_t terminal, bool has_value) {
        if (top == stack.limit) [[unlikely]] {
            store();
            grow_stack(driver);
            top = stack.top;
        }
        Slot* const slot = top->plus_bytes(stride);
        if (has_value) {
            store();
            // The usual case, which `make_value` would also serve.
            const FromText from_text = conversions[terminal].from_text;
            const bool is_made =
                from_text != nullptr && given.type() == nullptr &&
                from_text(text, {next->begin, next->end}, slot->storage()) == std::errc();
            if (!is_made && !make_value(driver, slot->storage(), *next)) return false;
        }
        top = ::new (slot) Slot{row, terminal, next->begin, next->end};
        ++next;
        progress.has_lookahead = false;
        progress.settled_top = top;
        progress.settled_terminal = terminal;
        return true;
    }

    [[gnu::always_inline]] void push_empty_slot(std::uint32_t below) {
        store();
        top = push_empty(driver, below);
    }

    // False if the rule has nothing to do.
    [[gnu::always_inline]] bool act(const Call& call, Slot* first) const {
        if (call.invoke == nullptr) return false;
        store();
        call.invoke(call, first, text, driver);
        return true;
    }

    // Leaves `first` on top, over the text of all the slots from there on.
    [[gnu::always_inline]] void merge(Slot* first) {
        if (first->begin == first->end) [[unlikely]] {
            store();
            first->begin = first_offset(driver, first);
        }
        first->end = top->end;
        top = first;
    }

    // For generated code, which knows the terminal and the rule but not their types and actions.
    [[gnu::always_inline]] bool shift(std::uint32_t terminal) {
        return shift(terminal, types[terminal] != nullptr);
    }

    // False if the action failed the rule.
    [[gnu::always_inline]] bool reduce(std::uint32_t rule, std::uint32_t length) {
        const Reduction& reduction = reductions[rule];
        if (length == 0) push_empty_slot(row);
        Slot* const first = length > 1 ? top->plus_bytes(reduction.to_first) : top;
        const bool has_acted = act(reduction.call, first);
        if (length > 1) merge(first);
        return !(has_acted && progress.rule_failed);
    }
};

}  // namespace plyx::detail
