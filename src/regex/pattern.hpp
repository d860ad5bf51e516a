// A pattern of Python's `re`, as a tree in which the flags have done their work.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "language/lexicon.hpp"
#include "regex/code_set.hpp"

namespace plyx::detail {

constexpr std::uint32_t unbounded = std::numeric_limits<std::uint32_t>::max();

struct Regex {
    enum class Kind {
        sequence,
        choice,
        set,
        peek,  // the next or the previous character is in `set`: anchors and short lookarounds
        repeat,
        capture,
        trailing_context,  // counts as matched when rules compete, but is no part of the token
        // Only Boost.Regex runs these.
        atomic,
        lookaround,
        backreference,
        conditional,
    };

    Kind kind = Kind::sequence;
    std::vector<Regex> parts;
    CodeSet set;
    std::uint32_t min = 0;
    std::uint32_t max = 0;
    std::size_t group = 0;
    bool lazy = false;
    bool behind = false;
    bool negated = false;
    bool ignorecase = false;  // of a backreference

    // The fewest and the most characters that it matches.
    std::uint32_t min_width = 0;
    std::uint32_t max_width = 0;
};

// These fill in the widths.
Regex set_regex(CodeSet set);
Regex peek_regex(CodeSet set, bool behind);
Regex compound_regex(Regex::Kind kind, std::vector<Regex> parts);
Regex repeat_regex(Regex body, std::uint32_t min, std::uint32_t max, bool lazy);
// A peek, if the body looks at one character only.
Regex lookaround_regex(Regex body, bool behind, bool negated);
Regex word_boundary_regex(const CodeSet& word, bool negated);

// A set that has `\n` has the one at the end of the text too.
CodeSet with_final_newline(CodeSet set);

struct Pattern {
    Regex root;
    std::size_t group_count = 0;
    std::map<std::string, std::size_t, std::less<>> group_names;
    bool trails = false;  // it has a trailing context
};

// Reports what Python refuses.
std::optional<Pattern> read_pattern(const Place& place, PatternFlags flags,
                                    Diagnostics& diagnostics);

// What it has that a DFA cannot run, such as "a backreference".
std::optional<std::string> backtracking_reason(const Regex& regex);

}  // namespace plyx::detail
