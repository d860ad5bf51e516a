// One token rule's pattern in compiled form, for what the DFA cannot do: find groups, find where a
// trailing context starts, and backtrack. The runtime never parses a pattern.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/language/ids.hpp"

namespace plyx::detail {

// An instruction of a pattern's program: a state of an NFA whose choices have Python's order of
// preference.
struct PatternStep {
    enum class Kind : std::uint8_t {
        take,        // consumes a character of the set `operand`
        peek_ahead,  // goes on if the next character is in that set
        peek_behind,
        split,  // prefers `next` to `operand`
        save,   // stores the offset in slot `operand`; group n has the slots 2n and 2n + 1
        lazy,   // under `%flags longest`, marks the path as having passed a lazy repeat

        // Only a program that backtracks has these.
        call,  // runs the steps from `operand` up to an `end_call`, and then goes on
        end_call,
        // These three run a body, from `next` up to a `leave`. An atomic group goes on after the
        // `leave`. A lookahead goes on at `operand`, back at the offset where it began.
        atomic,
        ahead,
        not_ahead,
        leave,
        // Consumes the text of the delimiter's group again. The steps from `operand` up to an
        // `end_delimiter` match whatever that group could have captured.
        delimiter,
        end_delimiter,

        match,
        empty_match,  // a match of no characters, which makes no token
    };

    // Group 0 is the token, so its end is saved where a trailing context starts.
    static constexpr std::uint32_t end_of_token = 1;

    Kind kind = Kind::match;
    std::uint32_t next = 0;
    std::uint32_t operand = 0;

    static auto fields(auto& self) { return std::tie(self.kind, self.next, self.operand); }

    bool has_set() const { return kind <= Kind::peek_behind; }
    bool has_second_step() const {
        return kind == Kind::split || kind == Kind::call || kind == Kind::ahead ||
               kind == Kind::not_ahead || kind == Kind::delimiter;
    }
    bool ends() const { return kind >= Kind::match; }
};

// The Pike VM runs this to find the groups of a match, and the memoized backtracker to find a
// match.
struct PatternProgram {
    std::vector<PatternStep> steps;
    std::uint32_t first_step = 0;
    std::vector<std::vector<std::uint32_t>> sets;  // each a sorted list of the alphabet's classes

    static auto fields(auto& self) { return std::tie(self.steps, self.first_step, self.sets); }
};

struct GroupName {
    std::string name;
    std::uint32_t number = 0;

    static auto fields(auto& self) { return std::tie(self.name, self.number); }
};

// For each character of a keyword, the characters that may stand for it.
using Spellings = std::vector<std::vector<std::uint32_t>>;

// A rule has either a `program` or a `boost_pattern`.
struct RulePattern {
    TokenRuleId rule;
    std::uint32_t group_count = 0;
    std::vector<GroupName> group_names;
    bool has_trailing_context = false;
    // The number of characters in the trailing context, if that is the same in every match.
    std::optional<std::uint32_t> trailing_width;
    bool backtracks = false;
    std::uint32_t delimiter =
        0;  // the group that the program's backreference repeats, if it has one
    PatternProgram program;
    std::string boost_pattern;
    // The DFA lacks the keywords of a rule that backtracks or has a trailing context, since it
    // cannot tell where the token ends.
    std::vector<Spellings> keywords;

    static auto fields(auto& self) {
        return std::tie(self.rule, self.group_count, self.group_names, self.has_trailing_context,
                        self.trailing_width, self.backtracks, self.delimiter, self.program,
                        self.boost_pattern, self.keywords);
    }
};

}  // namespace plyx::detail
