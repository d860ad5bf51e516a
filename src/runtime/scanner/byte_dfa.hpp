// The DFAs of all lexer states, turned into one automaton that reads bytes of UTF-8 instead of
// classes of characters. byte_table.hpp lays it out in memory for the fast scanner.
//
// It differs from an ordinary DFA in two ways. First, it never dies. Where a byte cannot continue
// the token, the transition is flagged `ends`, and leads to the state in which the next token is
// after that byte. On "ab+", the transition for `+` ends the name and enters the state for '+'.
// Second, it does not handle everything. Where the scan must fall back to a shorter match, needs
// backtracking, meets an error or a choice point, or sees a lead byte of characters that a pattern
// tells apart, it goes to a state whose outcome is "undecided". The general scanner then takes over
// for that token.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/scanner/outcomes.hpp"

namespace plyx::detail {

using ByteSet = std::bitset<256>;

// Bytes are of one kind if they play the same part in UTF-8 and start the same classes of
// characters.
struct ByteKind {
    // Continuation bytes come in three ranges, with a bit each: 80 to 8F, 90 to 9F and A0 to BF.
    static constexpr unsigned any_continuation = 7;

    std::vector<std::uint32_t> classes;  // the classes of the characters that it can start
    std::uint32_t class_if_broken = 0;   // its class if the bytes after it are not valid
    unsigned bytes_to_come = 0;
    unsigned next_continuations = 0;  // the ranges that may come next
    unsigned continuation = 0;        // its own range, if it is a continuation byte

    friend bool operator==(const ByteKind&, const ByteKind&) = default;
};

struct ByteKinds {
    ByteKinds(const Alphabet& alphabet, bool bytes);

    std::vector<ByteKind> all;
    std::array<std::size_t, 256> of_byte{};
    std::size_t of_end = 0;  // the edge of the text is a kind too
};

struct ByteDfa {
    // The flag of a transition whose byte starts a new token.
    static constexpr std::uint32_t ends = 1U << 31;
    // The index in `Start::entries` for the start of the text.
    static constexpr std::size_t no_byte = 256;

    // How a token begins in one lexer state.
    struct Start {
        // The state before the token, by the byte before it. All its transitions are flagged
        // `ends`.
        std::array<std::uint32_t, no_byte + 1> entries{};
        std::vector<std::uint32_t> distinct_entries;  // one for each start state of the DFA
        ByteSet blanks;                               // ASCII bytes of which any run is dropped
    };

    // It stays empty if it would have more than `max_states` states.
    ByteDfa(const LexerTables& tables, const Outcomes& meanings, bool bytes,
            std::size_t max_states);

    std::size_t size() const { return outcomes.size(); }
    std::uint32_t next(std::uint32_t state, std::size_t byte) const {
        return transitions[state * kinds.all.size() + kinds.of_byte[byte]];
    }
    // The state after a token's first byte, or nothing if that depends on the byte before the
    // token.
    std::optional<std::uint32_t> first_state(const Start& start, std::size_t byte) const;
    // Whether every byte ends the token in this state.
    bool is_final(std::uint32_t state) const;
    // The bytes that lead from the state back to itself.
    ByteSet loop_of(std::uint32_t state) const;

    ByteKinds kinds;
    std::vector<std::uint32_t> transitions;  // by state and kind of byte
    std::vector<std::uint32_t> outcomes;     // by state: the outcome of a token that ends there
    IdVector<LexerStateId, Start> starts;
};

}  // namespace plyx::detail
