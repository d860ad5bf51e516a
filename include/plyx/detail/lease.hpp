// The tokenizer lends the parser a stretch of text to scan by itself, so that an ordinary token
// goes from the input to the stack in registers. Whatever else a scan finds goes back to the
// lender.
#pragma once

#include <cstddef>
#include <cstdint>

#include "plyx/detail/hit.hpp"

namespace plyx::detail {

// A Hit that fits two registers.
struct Found {
    std::uint32_t outcome;
    std::uint32_t size;
    std::size_t end;

    [[gnu::always_inline]] static Found between(std::uint32_t outcome, std::size_t begin,
                                                std::size_t end) {
        return {outcome, static_cast<std::uint32_t>(end - begin), end};
    }
    [[gnu::always_inline]] static Found undecided(std::size_t begin) {
        return {Hit::undecided, 0, begin};
    }
    Hit hit() const { return {outcome, end - size, end}; }
};

// The same where the caller knows the start. An undecided one ends there.
struct Ending {
    std::uint32_t outcome;
    std::size_t end;
};

class Lanes;
struct Lease;

// The quick scan of one lexer state.
struct Scanner {
    static constexpr std::uint32_t not_generated = ~std::uint32_t{0};

    // The first match from `at` on that is not dropped. It is undecided if it may reach the limit.
    using Scan = Found (*)(const Lease& lease, std::size_t at);

    Scan scan = [](const Lease&, std::size_t at) { return Found::undecided(at); };
    const void* data = nullptr;  // for `scan`
    // The lexer state's number, where generated code may do the start of the scan in line.
    std::uint32_t generated_state = not_generated;
};

struct Lease {
    const char* text = nullptr;
    std::size_t limit = 0;  // a scan reads only below it; 0 while the lender must see each token
    Scanner scanner;

    // From this offset on, a reader does better to ask the lanes for matches, and read them here.
    std::size_t lanes_from = ~std::size_t{0};
    Lanes* lanes = nullptr;
    const Hit* ready = nullptr;
    const Hit* ready_end = nullptr;

    // For when the lender must see the next token.
    void revoke() {
        limit = 0;
        drop_lanes();
    }
    // For when the lexer's state has changed.
    void drop_lanes() {
        lanes_from = ~std::size_t{0};
        ready = ready_end = nullptr;
    }
    [[gnu::always_inline]] unsigned char byte(std::size_t at) const {
        return static_cast<unsigned char>(text[at]);
    }
};

}  // namespace plyx::detail
