// A token rule is shadowed where another rule takes a text that it matches. The tables keep these
// findings so that loaded tables give the same warnings. Whether one deserves a warning depends on
// callbacks, which a program may add after the tables were built.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/language/ids.hpp"

namespace plyx::detail {

// A change to the definition that has been tried. With it the warning goes, and no new one comes.
enum class LexerFixIt : std::uint8_t {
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
    std::optional<std::uint32_t> keyword = {};  // set if only this keyword of the rule loses
    // Empty if the lexer state ignores `winner_text`, or if the loser matches no text at all.
    std::optional<TokenRuleId> winner = {};
    std::string text = {};         // an example that the loser matches
    std::string winner_text = {};  // the part of it that the winner takes
    bool is_finite = false;        // the loser has only a few texts
    std::vector<LexerFixIt> fixits = {};

    static auto fields(auto& self) {
        return std::tie(self.kind, self.loser, self.keyword, self.winner, self.text,
                        self.winner_text, self.is_finite, self.fixits);
    }
};

}  // namespace plyx::detail
