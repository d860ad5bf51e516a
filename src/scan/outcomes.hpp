// What the matches of a lexer's tables mean, each as the number that a Hit has for its outcome.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "plyx/detail/hit.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

// A match that needs more than being passed on or dropped.
struct Special {
    enum class Kind { no_match, end_of_text, rule, gave_up };

    Kind kind;
    TokenRuleId rule = {};
    std::optional<TerminalId> terminal = {};
};

// The terminals come first, and then the special outcomes.
class Outcomes {
public:
    // With `shows_dropped`, the matches of a rule that drops them are special.
    Outcomes(const Lexicon& lexicon, const LexerTables& tables, bool shows_dropped = false);

    bool is_terminal(std::uint32_t outcome) const { return outcome < first_special_; }
    std::uint32_t no_match() const { return first_special_; }
    std::uint32_t end_of_text() const { return first_special_ + 1; }
    std::uint32_t of_rule(TokenRuleId rule, std::optional<std::uint32_t> keyword) const {
        return of_rule_[first_of_rule_[rule] + (keyword ? *keyword + 1 : 0)];
    }
    std::uint32_t giving_up(TokenRuleId rule) const { return giving_up_[rule]; }
    std::uint32_t of_accept(std::uint32_t accept) const { return of_accept_[accept]; }
    // By accept, for a quick scan. What it cannot finish by itself is undecided.
    const std::vector<std::uint32_t>& of_quick_scan() const { return of_quick_scan_; }

    // None for a match that is dropped, or is no rule's.
    std::optional<TerminalId> terminal_of(std::uint32_t outcome) const {
        if (is_terminal(outcome)) return TerminalId(outcome);
        return outcome == Hit::dropped ? std::nullopt : special(outcome).terminal;
    }
    // Null unless the outcome is that of a rule which needs more work.
    const Special* rule_of(std::uint32_t outcome) const {
        const bool is_special = outcome >= first_special_ && outcome < Hit::undecided;
        return is_special && special(outcome).kind == Special::Kind::rule ? &special(outcome)
                                                                          : nullptr;
    }
    const Special& special(std::uint32_t outcome) const {
        return specials_[outcome - first_special_];
    }

private:
    std::uint32_t add(Special special);

    std::uint32_t first_special_;
    std::vector<Special> specials_;
    std::vector<std::uint32_t> of_accept_;
    std::vector<std::uint32_t> of_quick_scan_;
    std::vector<std::uint32_t> of_rule_;  // each rule's own, then those of its keywords
    IdVector<TokenRuleId, std::size_t> first_of_rule_;
    IdVector<TokenRuleId, std::uint32_t> giving_up_;
};

}  // namespace plyx::detail
