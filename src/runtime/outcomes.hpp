// What the matches of a lexer's tables mean to its scanner, each as one number.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tables/lexer_tables.hpp"

namespace plyx::detail {

// An outcome that needs more than being passed on or dropped.
struct Special {
    enum class Kind {
        no_match,
        end_of_text,
        undecided,  // the byte table cannot tell; never leaves the matcher
        acting_rule,
        gave_up,
    };

    Kind kind;
    TokenRuleId rule = {};
    std::optional<TerminalId> terminal = {};
};

// Below 0 a match is dropped; then come the terminals, and then the special outcomes.
class Outcomes {
public:
    static constexpr std::int32_t dropped = -1;

    Outcomes(const Lexicon& lexicon, const LexerTables& tables);

    std::int32_t first_special() const { return first_special_; }
    std::int32_t of(Special::Kind kind) const {
        return first_special_ + static_cast<std::int32_t>(kind);
    }
    std::int32_t of_accept(std::uint32_t accept) const { return of_accept_[accept]; }
    std::int32_t of_rule(TokenRuleId rule, std::optional<std::uint32_t> keyword) const {
        return of_rule_[first_of_rule_[rule] + (keyword ? *keyword + 1 : 0)];
    }
    std::int32_t giving_up(TokenRuleId rule) const { return giving_up_[rule]; }
    const Special& special(std::uint32_t outcome) const {
        return specials_[outcome - static_cast<std::uint32_t>(first_special_)];
    }

private:
    std::int32_t add(Special special);

    std::int32_t first_special_;
    std::vector<Special> specials_;
    std::vector<std::int32_t> of_accept_;
    std::vector<std::int32_t> of_rule_;  // each rule's own, then those of its keywords
    IdVector<TokenRuleId, std::size_t> first_of_rule_;
    IdVector<TokenRuleId, std::int32_t> giving_up_;
};

}  // namespace plyx::detail
