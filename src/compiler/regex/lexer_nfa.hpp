// One NFA for everything that can match in a lexer: rules, keywords and ignored characters.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/regex/nfa.hpp"
#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {

// One of the patterns in the NFA, which compete for each token.
struct Candidate {
    enum class Role {
        ignored,  // a run of the lexer state's ignored characters, which beats every rule
        rule,
        prefilter,  // a regular pattern that matches at least what a backtracking rule does
        quoted,
        keyword,  // gives another terminal to a match of its rule
    };

    Role role;
    Accept accept;
    std::uint32_t first_state = 0;
    std::uint32_t exact_size = 0;  // the characters of a keyword or a quoted terminal, or else 0
    bool has_lazy_paths = false;   // see `NfaState::is_after_lazy`
};

struct LexerNfa {
    // Reports each pattern that is wrong, and leaves it out.
    LexerNfa(const Lexicon& lexicon, const BuildLimits& limits, Diagnostics& diagnostics);

    // Returns the new candidate's index. Throws PatternTooLarge.
    std::uint32_t add(Candidate::Role role, Accept accept, const Regex& regex,
                      std::size_t max_size = SIZE_MAX);
    // The candidates of these rules, in the same order, followed by those of their keywords.
    std::vector<std::uint32_t> in_order(std::span<const TokenRuleId> rules) const;

    bool longest;  // `%flags longest`
    Nfa nfa;
    std::vector<Candidate> candidates;  // an NFA state's owner is an index into these
    // Each rule's candidate, which those of its keywords follow. A wrong pattern has none.
    IdVector<TokenRuleId, std::optional<std::uint32_t>> of_rule;
    // Each lexer state's candidates, in the order in which they are tried, with the keywords last.
    IdVector<LexerStateId, std::vector<std::uint32_t>> of_state;
    IdVector<TokenRuleId, Pattern> patterns;
    std::vector<BoostRule> boost_rules;

    // The states from `begin` on that have one owner, and the one among them where a match starts.
    struct Program {
        std::uint32_t begin;
        std::uint32_t first_state;
    };
    // What finds the groups of each rule, or backtracks for it. A rule on Boost.Regex uses none.
    IdVector<TokenRuleId, Program> programs;
};

// Whether the rule is a quoted terminal or a literal that ends in a letter, a digit or `_`.
bool is_word(const TokenRule& rule, PatternFlags flags);

// The pattern that matches exactly this text.
Regex text_regex(std::string_view text, KeywordCase comparison, PatternFlags flags);

}  // namespace plyx::detail
