// The parser's stack as the code of an action sees it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>

namespace plyx::detail {

struct Frame;
struct Rule;
struct Shape;

// One symbol on the stack. Its value, if it has one, follows it unboxed.
struct Slot {
    // The number of `$end`, which never has a value.
    static constexpr std::uint32_t no_value = 0;
    // The bits of `symbol` above this mask hold the flags of a tree's node.
    static constexpr std::uint32_t symbol_mask = (1U << 30) - 1;

    std::uint32_t below;   // the LR state from which it was pushed
    std::uint32_t symbol;  // tells the type of the value
    std::size_t begin;
    std::size_t end;

    void* storage() { return this + 1; }
    template <class T>
    T& value() {
        return *std::launder(static_cast<T*>(storage()));
    }
    Slot* plus_bytes(std::ptrdiff_t bytes) {
        return reinterpret_cast<Slot*>(reinterpret_cast<std::byte*>(this) + bytes);
    }
};

// Where one parameter of an action finds its value.
struct Argument {
    enum class Access : std::uint8_t {
        stored,     // the slot holds a value of the parameter's type
        terminal,   // the slot is a terminal, and the parameter wants its text or its Token
        assembled,  // anything else: an Operand works it out
    };

    std::uint32_t offset = 0;  // of the slot, in bytes from the rule's first
    Access access = Access::assembled;
    const Shape* shape = nullptr;
};

// What reducing by one rule does to the values, bound by `build`.
struct Call {
    // Replaces the values from `first` on with that of the left-hand side.
    using Invoke = void (*)(const Call& call, Slot* first, const char* text, Frame& frame);

    Invoke invoke = nullptr;  // null where `first` can stay as it is
    const void* action = nullptr;
    const Argument* arguments = nullptr;
    const Rule* rule = nullptr;
    std::uint32_t symbol = 0;  // of the left-hand side
    bool destroys = false;     // whether a value of the right-hand side has a destructor
    // A copy of the first arguments' offsets, which saves a load in the usual kind of `invoke`.
    std::array<std::uint16_t, 5> offsets = {};
};

// Destroys the values from `first` to the top of the stack.
void destroy_values(Frame& frame, Slot* first);

}  // namespace plyx::detail
