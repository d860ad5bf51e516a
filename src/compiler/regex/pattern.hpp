// The syntax tree of a pattern of Python's `re`. Flags are applied while it is read, so `(?i)a` is
// the set of `a` and `A`.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/regex/code_set.hpp"
#include "model/language/lexicon.hpp"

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
        // These need backtracking.
        call,  // of a group, or of the whole pattern as group 0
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
    bool ignorecase = false;  // only for a backreference

    // The fewest and the most characters that it matches.
    std::uint32_t min_width = 0;
    std::uint32_t max_width = 0;
};

// `Node` is Regex or const Regex.
template <class Node, class Visit>
void for_each_node(Node& regex, const Visit& visit) {
    visit(regex);
    for (Node& part : regex.parts) for_each_node(part, visit);
}

// Constructors of nodes, which compute `min_width` and `max_width`.
Regex set_regex(CodeSet set);
Regex peek_regex(CodeSet set, bool behind);
Regex compound_regex(Regex::Kind kind, std::vector<Regex> parts);
Regex repeat_regex(Regex body, std::uint32_t min, std::uint32_t max, bool lazy);
// Gives a peek if the body tests only one character, since the DFA can run that.
Regex lookaround_regex(Regex body, bool behind, bool negated);
Regex word_boundary_regex(const CodeSet& word, bool negated);

// Adds the pseudo-character `final_newline` to a set that has `\n`.
CodeSet with_final_newline(CodeSet set);

struct Pattern {
    Regex root;
    std::size_t group_count = 0;
    std::map<std::string, std::size_t, std::less<>> group_names;
    bool has_trailing_context = false;
    std::size_t delimiter = 0;  // the group that holds it, if there is one (see delimiter.hpp)
};

// Parses the pattern at `place`. If Python would refuse it, reports why and gives nothing.
std::optional<Pattern> read_pattern(const Place& place, PatternFlags flags,
                                    Diagnostics& diagnostics);

bool needs_backtracking(const Regex& regex);
// Names a construct in the pattern that only Boost.Regex can run, such as "a backreference".
std::optional<std::string> boost_reason(const Regex& regex);

}  // namespace plyx::detail
