// The outcome of a match is one number that says what to do with it, like the action number in a
// flex scanner. A number below the count of terminals is simply that terminal, so the parser can
// use it without a further look. Higher numbers are special: the tokenizer must see the match, to
// run a callback, switch the lexer state or count a bracket. `TokenMatch::dropped` and
// `TokenMatch::undecided` come above them all.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/tables/lexer_tables.hpp"
#include "plyx/detail/token_match.hpp"

namespace plyx::detail {

// What a special outcome stands for.
struct Special {
    enum class Kind {
        no_match,
        end_of_text,
        rule,
        gave_up,  // backtracking on `rule` has reached its limit
    };

    Kind kind;
    TokenRuleId rule = {};
    std::optional<TerminalId> terminal = {};
};

class Outcomes {
public:
    // With `shows_dropped`, the matches of a dropped rule are special too, so that they can become
    // trivia.
    Outcomes(const Lexicon& lexicon, const LexerTables& tables, bool shows_dropped = false);

    bool is_terminal(std::uint32_t outcome) const { return outcome < first_special_; }
    std::uint32_t no_match() const { return first_special_; }
    std::uint32_t end_of_text() const { return first_special_ + 1; }
    std::uint32_t of_rule(TokenRuleId rule, std::optional<std::uint32_t> keyword) const {
        return of_rule_[first_of_rule_[rule] + (keyword ? *keyword + 1 : 0)];
    }
    std::uint32_t giving_up(TokenRuleId rule) const { return giving_up_[rule]; }
    std::uint32_t of_accept(std::uint32_t accept) const { return of_accept_[accept]; }
    // Like `of_accept`, but undecided where the fast scanner cannot finish the token: if nothing
    // has matched, or if a trailing context must be cut off.
    std::uint32_t for_fast_scan(std::uint32_t accept) const { return for_fast_scan_[accept]; }

    // Empty for a match that is dropped, or that no rule has made.
    std::optional<TerminalId> terminal_of(std::uint32_t outcome) const {
        if (is_terminal(outcome)) return TerminalId(outcome);
        return outcome >= TokenMatch::undecided ? std::nullopt : special(outcome).terminal;
    }
    // Null unless the outcome is special, and of the kind `rule`.
    const Special* rule_of(std::uint32_t outcome) const {
        const bool is_special = outcome >= first_special_ && outcome < TokenMatch::undecided;
        return is_special && special(outcome).kind == Special::Kind::rule ? &special(outcome)
                                                                          : nullptr;
    }
    const Special& special(std::uint32_t outcome) const {
        return specials_[outcome - first_special_];
    }

    // Under `%indent`, this has 1 for each opening bracket and -1 for each closing one.
    const IdVector<TerminalId, int>& brackets() const { return brackets_; }

private:
    std::uint32_t add(Special special);

    std::uint32_t first_special_;
    IdVector<TerminalId, int> brackets_;
    std::vector<Special> specials_;
    std::vector<std::uint32_t> of_accept_;
    std::vector<std::uint32_t> for_fast_scan_;
    // Each rule's own outcome, followed by those of its keywords.
    std::vector<std::uint32_t> of_rule_;
    IdVector<TokenRuleId, std::size_t> first_of_rule_;
    IdVector<TokenRuleId, std::uint32_t> giving_up_;
};

}  // namespace plyx::detail
