// All that can match in a lexer, as one NFA.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "regex/nfa.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

struct Contender {
    enum class Role {
        ignored,  // the state's ignored characters, which nothing contests
        rule,
        suspect,  // the looser form of a rule for Boost.Regex
        quoted,
        keyword,  // renames its rule's match
    };

    Role role;
    Accept accept;
    std::uint32_t first_state = 0;
    std::uint32_t exact_size = 0;  // of a keyword or a quoted terminal, in characters
};

struct Contenders {
    // Reports each pattern that is wrong, and leaves it out.
    Contenders(const Lexicon& lexicon, const BuildLimits& limits, Diagnostics& diagnostics);

    // Throws PatternTooLarge.
    std::uint32_t add(Contender::Role role, Accept accept, const Regex& regex,
                      std::size_t max_size = SIZE_MAX);
    // Those of these rules, in that order, and then their keywords.
    std::vector<std::uint32_t> in_order(std::span<const TokenRuleId> rules) const;

    bool longest;  // the flag
    Nfa nfa;
    std::vector<Contender> all;  // an NFA state's owner is an index into these
    IdVector<TokenRuleId, std::optional<std::uint32_t>> of_rule;  // its keywords follow it
    // In the order in which they are tried; keywords last.
    IdVector<LexerStateId, std::vector<std::uint32_t>> of_state;
    IdVector<TokenRuleId, Pattern> patterns;
    std::vector<Backtracking> backtracking;
};

// What matches exactly this text.
Regex text_regex(std::string_view text, KeywordCase comparison, PatternFlags flags);

}  // namespace plyx::detail
