// What the builder has found of token rules that lose texts to others. Not each is worth a warning:
// that depends on callbacks, which may come later than the tables.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "language/ids.hpp"

namespace plyx::detail {

// A change to the definition that has been tried. With it the warning goes, and no new one comes.
enum class LexerCure : std::uint8_t {
    loser_as_keyword,   // of the winner, in place of its own rule
    winner_as_keyword,  // of the loser
    declare_token,      // `%tokens`, for a quoted winner
    make_literal,
    contextual,
    match_longest,
    loser_before_winner,
    loser_first,
    flag_longest,
};

struct Shadowing {
    enum class Kind : std::uint8_t {
        never_wins,
        cut_short,
        hidden_alternative,  // the loser's own earlier alternative cuts it short
        bypassed,            // a quoted terminal takes one of its texts, so its actions do not run
    };

    Kind kind = Kind::never_wins;
    TokenRuleId loser;
    std::optional<std::uint32_t> keyword = {};  // of that rule, if only this loses
    // None where the state ignores `winner_text`, or where that is empty since nothing matches.
    std::optional<TokenRuleId> winner = {};
    std::string text = {};
    std::string winner_text = {};
    bool is_finite = false;  // the loser has only a few texts
    std::vector<LexerCure> cures = {};

    static auto fields(auto& self) {
        return std::tie(self.kind, self.loser, self.keyword, self.winner, self.text,
                        self.winner_text, self.is_finite, self.cures);
    }
};

}  // namespace plyx::detail
