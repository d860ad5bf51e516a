// Runs the pattern of a single token rule, for what the DFA cannot do: find groups, find where a
// trailing context starts, and backtrack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/patterns/memoized_backtracker.hpp"

namespace plyx::detail {

// What backtracking has spent on one input, and what it has learned about it.
struct BacktrackingState {
    BacktrackingBudget budget;
    std::map<TokenRuleId, MemoizedBacktracker> of_rule = {};
};

class RulePatterns {
public:
    // The lexicon and the tables must outlive it. `make_backtracker` may be null if no rule
    // needs Boost.Regex.
    RulePatterns(const Lexicon& lexicon, const LexerTables& tables,
                 MakeBacktracker make_backtracker);

    // The groups of the rule's match at `begin`. `end` is where the scanner found the token to end,
    // and may be left out only for a rule that has groups or backtracks. Returns nothing if
    // Boost.Regex gives up.
    std::optional<Groups> match(TokenRuleId rule, Subject subject, std::size_t begin,
                                std::optional<std::size_t> end = std::nullopt) const;
    // Tries a backtracking rule at `begin`. Returns nothing if the budget runs out. With no
    // `state` there is no budget.
    std::optional<Groups> backtrack(TokenRuleId rule, Subject subject, std::size_t begin,
                                    BacktrackingState* state) const;
    // Where the token ends in a match that includes a trailing context.
    std::size_t token_end(TokenRuleId rule, Subject subject, Span match) const;
    std::optional<std::size_t> group_number(TokenRuleId rule, std::string_view name) const;
    // Looks the text up among the keywords of a rule that backtracks or has a trailing context. The
    // DFA recognizes the keywords of all other rules.
    std::optional<std::uint32_t> find_keyword(TokenRuleId rule, std::string_view text) const;

private:
    struct Compiled {
        std::once_flag is_filled;
        std::unique_ptr<const Backtracker> boost;
        FirstBytes first_bytes;
    };

    const Compiled& compiled(const RulePattern& pattern) const;

    const Lexicon& lexicon_;
    const LexerTables& tables_;
    MakeBacktracker make_backtracker_;
    // One for each of the tables' patterns, filled on first use.
    mutable std::vector<Compiled> compiled_;
};

}  // namespace plyx::detail
