// The epsilon closure of the subset construction: follows the threads of the NFA until each waits
// for a character, and notes which candidate has matched.
//
// As in RE2, threads stay in their order of preference, and a match ends the threads that come
// after it. That alone gives Python's "the first alternative wins" and PLY's "the first rule wins".
// Under `%match longest` a match spares the threads of other rules. Under `%flags longest` it
// spares its own too, except those that have passed a lazy repeat. That is ANTLR's rule: `<.*?>`
// ends at the first `>`, while `<|<=` still takes the longer text.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/regex/classes.hpp"
#include "compiler/regex/lexer_nfa.hpp"

namespace plyx::detail {

class Closure {
public:
    Closure(const LexerNfa& lexer, const Classes& classes, Match mode);

    // `before` and `after` are the classes of the characters on either side, which peeks test.
    void compute(std::span<const std::uint32_t> threads, std::uint32_t before, std::uint32_t after);

    // Set while a DFA is built for one candidate. A keyword then counts as a rule of its own.
    bool is_alone = false;
    Candidate::Role role_of(std::uint32_t candidate) const {
        const Candidate::Role role = lexer_.candidates[candidate].role;
        return role == Candidate::Role::keyword && is_alone ? Candidate::Role::rule : role;
    }

    // The results of the last call of `compute`.
    std::vector<std::uint32_t> consumers;  // the NFA states that wait for a character
    bool ignores = false;
    std::optional<Accept> accept;
    std::vector<TokenRuleId> prefiltered;
    bool peeked = false;  // whether `after` mattered

    // Totals over all calls.
    std::size_t steps = 0;
    // For each candidate, whether another's match has ended its threads.
    std::vector<bool> was_cut_short;

private:
    void follow(std::uint32_t thread, std::uint32_t before, std::uint32_t after);
    void forget_preferences();
    void take_match(std::uint32_t owner);

    const LexerNfa& lexer_;
    const std::vector<NfaState>& states_;
    const Classes& classes_;
    Match mode_;

    // Each call is a new round, so the vectors that hold round numbers never need clearing.
    std::uint32_t round_ = 0;
    std::vector<std::uint32_t> visited_in_;  // by state
    std::vector<std::uint32_t> ended_in_;    // by candidate
    std::vector<std::uint32_t> matched_in_;  // by candidate
    std::vector<std::uint32_t> running_in_;  // by candidate
    std::vector<std::uint32_t> waiting_;
    std::optional<Accept> rule_match_;
    std::optional<Accept> quoted_match_;
};

}  // namespace plyx::detail
