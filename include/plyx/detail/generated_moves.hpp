// The steps that a generated parser is written in: reading bytes, shifting and reducing.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <system_error>

#include "plyx/detail/compiler.hpp"
#include "plyx/detail/generated_parser.hpp"
#include "plyx/detail/lr_engine.hpp"
#include "plyx/detail/skip.hpp"

namespace plyx::detail {

// A match whose start the caller knows.
struct Scanned {
    std::uint32_t outcome;
    std::size_t end;
};

// Scans on the lexer's table, for tokens that are too rare or too large to be worth code. A dropped
// match is undecided.
Scanned scan_on_table(const FastPath& fast_path, std::size_t at);

[[gnu::always_inline]] inline unsigned byte_at(const char* text, std::size_t at) {
    return static_cast<unsigned char>(text[at]);
}

// Reads eight bytes as a number, with the first as its lowest.
[[gnu::always_inline]] inline std::uint64_t load_word(const char* text) {
    std::uint64_t word = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&word, text, sizeof word);
    } else {
        for (int i = 7; i >= 0; --i) word = word << 8 | static_cast<unsigned char>(text[i]);
    }
    return word;
}

// A range of bytes, taken as signed numbers. Most ranges need only one comparison.
template <signed char First, signed char Last>
struct ByteRangeTest {
    [[gnu::always_inline]] static SignedBytes holds(const SignedBytes& bytes) {
        if constexpr (First == Last) {
            return std::bit_cast<SignedBytes>(bytes == SignedBytes{} + First);
        } else if constexpr (First == -128) {
            return std::bit_cast<SignedBytes>(SignedBytes{} + static_cast<signed char>(Last + 1) >
                                              bytes);
        } else if constexpr (Last == 127) {
            return std::bit_cast<SignedBytes>(bytes >
                                              SignedBytes{} + static_cast<signed char>(First - 1));
        } else {
            return RangeTest::of(First & 0xFF, Last - First + 1).holds(std::bit_cast<Bytes>(bytes));
        }
    }
};

// Counts how many of the next sixteen bytes, from the first on, lie in one of the ranges. If
// `Inside` is false, it counts those that lie in none.
template <bool Inside, class... Range>
[[gnu::always_inline]] inline std::size_t count_run(const char* text) {
    SignedBytes bytes;
    std::memcpy(&bytes, text, sizeof bytes);
    const SignedBytes found = (Range::holds(bytes) | ...);
    return Inside ? count_leading(found) : count_until(found);
}

// Counts how many of the next eight bytes, from the first on, lie in one range of ASCII. An integer
// register gives that answer sooner than a vector does, which suits short runs such as digits. A
// byte outside the range sets its own high bit, and can disturb only the bytes after it.
template <unsigned First, unsigned Last>
[[gnu::always_inline]] inline std::size_t count_short_run(const char* text) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    const std::uint64_t word = load_word(text);
    const std::uint64_t below = (0x7F + First) * each_byte - word;
    const std::uint64_t above = word + (0x7F - Last) * each_byte;
    const std::uint64_t outside = (below | above | word) & 0x80 * each_byte;
    if (outside == 0) return sizeof word;
    return static_cast<unsigned>(std::countr_zero(outside)) / 8;
}

// The state of a generated parser. It is a local variable whose functions are all inlined, so that
// its members stay in registers. The moves are those of `LrEngine`, less the checks that the
// generator has made already and the rare cases that it leaves to the tables.
struct GeneratedMoves {
    Frame& frame;
    const char* const text;
    Slot* top = frame.stack.top;
    std::uint32_t row = frame.row;
    std::size_t at = frame.lookahead.end;

    [[gnu::always_inline]] unsigned byte(std::size_t ahead = 0) const {
        return byte_at(text, at + ahead);
    }
    [[gnu::always_inline]] bool starts_with(std::uint64_t word, std::size_t size) const {
        return ((load_word(text + at) ^ word) & ~std::uint64_t{0} >> (64 - 8 * size)) == 0;
    }
    [[gnu::always_inline]] void skip_one_space() {
        if (byte() != ' ') return;
        ++at;
        // A conditional move would make the next load wait for this one.
        keep_branch();
    }

    [[gnu::always_inline]] bool is_stack_full() const { return top == frame.stack.limit; }

    // Gives the next slot the value of the token that ends at `end`, if its terminal has one.
    [[gnu::always_inline]] std::errc make_value(std::uint32_t terminal, std::size_t end) const {
        const FromText make = frame.converters[terminal];
        if (make == nullptr) return {};
        frame.stack.top = top;
        return make(frame.fast_path.text, {at, end}, top->plus_bytes(frame.stride)->storage());
    }

    [[gnu::always_inline]] void shift(std::uint32_t terminal, std::size_t end) {
        frame.shifted_top = top =
            ::new (top->plus_bytes(frame.stride)) Slot{row, terminal, at, end};
        frame.last_shift = {terminal, 0};
        at = end;
    }

    // Reduces by a rule of `Length` symbols.
    template <std::uint32_t Length>
    [[gnu::always_inline]] void reduce(std::uint32_t rule) {
        const Reduction& reduction = frame.reductions[rule];
        if constexpr (Length == 0) {
            LrEngine engine{frame, top, row};
            engine.push_empty();
            top = engine.top;
        }
        Slot* const first = Length > 1 ? top->plus_bytes(reduction.to_first) : top;
        if (Length > 1 && first->begin == first->end) [[unlikely]] {
            frame.stack.top = top;
            move_empty_slots_on(frame, first);
        }
        if (reduction.call.invoke != nullptr) {
            frame.stack.top = top;
            reduction.call.invoke(reduction.call, first, frame.fast_path.text, frame);
        }
        if constexpr (Length > 1) first->end = top->end;
        top = first;
    }

    [[gnu::always_inline]] void store() const {
        frame.stack.top = top;
        frame.row = row;
        frame.lookahead = {TokenMatch::none, at, at};
    }
};

}  // namespace plyx::detail
