// What a run needs of one token rule's pattern besides the DFA, so that it never reads a pattern.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "language/ids.hpp"

namespace plyx::detail {

// A state of an NFA whose choices have Python's order of preference.
struct PatternStep {
    enum class Kind : std::uint8_t {
        take,        // a character of the set `operand`
        peek_ahead,  // goes on if the next character is in that set
        peek_behind,
        split,  // prefers `next` to `operand`
        save,   // the offset, as bound number `operand` of the groups
        match,
        empty_match,  // the pattern's result, but no token
    };

    // The bound that is saved where a trailing context starts.
    static constexpr std::uint32_t end_of_token = 1;

    Kind kind = Kind::match;
    std::uint32_t next = 0;
    std::uint32_t operand = 0;

    static auto fields(auto& self) { return std::tie(self.kind, self.next, self.operand); }

    bool has_set() const { return kind <= Kind::peek_behind; }
    bool ends() const { return kind >= Kind::match; }
};

// Finds the groups of a rule that the DFA runs.
struct CaptureProgram {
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

// It has either a program or a pattern for Boost.Regex.
struct RulePattern {
    TokenRuleId rule;
    std::uint32_t group_count = 0;
    std::vector<GroupName> group_names;
    bool trails = false;  // it has a trailing context
    CaptureProgram program;
    std::string boost_pattern;
    std::vector<Spellings> keywords;  // if the DFA lacks them: on Boost.Regex, or if it trails

    static auto fields(auto& self) {
        return std::tie(self.rule, self.group_count, self.group_names, self.trails, self.program,
                        self.boost_pattern, self.keywords);
    }

    bool backtracks() const { return !boost_pattern.empty(); }
};

}  // namespace plyx::detail
