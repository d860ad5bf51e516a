// Runs the pattern of one token rule, where the DFA is not enough: for groups, and on Boost.Regex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "patterns/backtracker.hpp"

namespace plyx::detail {

class RulePatterns {
public:
    // The lexicon and the tables must outlive it. The function may be null if no rule needs it.
    RulePatterns(const Lexicon& lexicon, const LexerTables& tables,
                 MakeBacktracker make_backtracker);

    // One rule's own match at `begin`. Nothing where Boost.Regex gives up. `end` is where the
    // scanner found the token to end; only a rule with groups or on Boost.Regex can do without it.
    std::optional<Groups> match(TokenRuleId rule, Subject subject, std::size_t begin,
                                std::optional<std::size_t> end = std::nullopt) const;
    // Where the token ends, of a match whose accept `trails`.
    std::size_t token_end(TokenRuleId rule, Subject subject, std::size_t begin,
                          std::size_t end) const;
    std::optional<std::size_t> group_number(TokenRuleId rule, std::string_view name) const;
    // For a rule on Boost.Regex or with a trailing context, whose keywords are not in the DFA.
    std::optional<std::uint32_t> find_keyword(TokenRuleId rule, std::string_view text) const;

private:
    struct Compiled {
        std::once_flag is_filled;
        std::unique_ptr<const Backtracker> backtracker;
    };

    const Backtracker* backtracker_of(const RulePattern& pattern) const;

    const Lexicon& lexicon_;
    const LexerTables& tables_;
    MakeBacktracker make_backtracker_;
    mutable std::vector<Compiled> compiled_;  // beside the tables' patterns; filled when first used
};

}  // namespace plyx::detail
