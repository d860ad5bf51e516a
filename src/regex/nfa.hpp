// An NFA over characters whose choices have Python's order of preference. It has no cycle that
// takes no character.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "regex/pattern.hpp"
#include "tables/rule_pattern.hpp"

namespace plyx::detail {

struct NfaState {
    using Kind = PatternStep::Kind;

    Kind kind;
    std::uint32_t next = 0;
    std::uint32_t operand = 0;
    std::uint32_t owner = 0;  // the number of its pattern
};

struct PatternTooLarge {};

class Nfa {
public:
    // Of what only Boost.Regex can run, the NFA has a form that matches more. Returns the first
    // state. Throws PatternTooLarge, and then adds nothing.
    std::uint32_t add_pattern(const Regex& regex, std::uint32_t owner, std::size_t max_size);

    bool matches_empty_text(std::uint32_t first_state) const;

    const std::vector<NfaState>& states() const { return states_; }
    const std::vector<CodeSet>& sets() const { return sets_; }

private:
    // Where to go on, by whether a character has been taken since the round of a repeat began.
    struct Exits {
        std::uint32_t advanced;
        std::uint32_t unmoved;
    };

    std::uint32_t compile(const Regex& regex, Exits exits);
    std::uint32_t compile_repeat(const Regex& repeat, Exits exits);
    Exits prepend(const Regex& regex, Exits exits, bool needs_both);
    std::uint32_t add(NfaState::Kind kind, std::uint32_t next = 0, std::uint32_t operand = 0);
    std::uint32_t set_number(const Regex& regex);
    void spend();

    std::vector<NfaState> states_;
    std::vector<CodeSet> sets_;
    std::map<CodeSet, std::uint32_t> set_numbers_;

    // Of the pattern in hand.
    std::uint32_t owner_ = 0;
    std::size_t budget_ = 0;
    std::map<const Regex*, std::uint32_t> sets_of_nodes_;
};

}  // namespace plyx::detail
