// A lexer's quick scans as C++. Each starts with a `switch` on a token's first byte, which a
// generated parser can also have in line.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scan/matcher.hpp"

namespace plyx::detail {

// What a scan does on some first bytes.
struct Opening {
    enum class Kind {
        blank,     // `function` gives the end of the run, from after the byte
        one_byte,  // that is the token, and it has the one outcome
        longer,    // `function` gives an Ending, from the byte on
    };

    Kind kind;
    std::vector<std::uint32_t> bytes;
    std::string function = {};
    std::set<std::uint32_t> outcomes = {};  // that it may find, if no callback is added
    std::uint32_t likeliest = 0;            // of those
    std::string test = {};  // if the bytes are many: whether the one at `m.at` is among them
};

struct ScannerSource {
    // Defines the functions, and the arrays `scans` and `assumptions`.
    std::string definitions;
    IdVector<LexerStateId, std::vector<Opening>> openings;
};

// None for a lexer so large that it would be slow to compile.
std::optional<ScannerSource> scanner_source(const Matcher& matcher);

}  // namespace plyx::detail
