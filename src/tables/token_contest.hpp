// Under `%contextual`: what else could be made of the text of a token, if it cannot come.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "language/ids.hpp"

namespace plyx::detail {

// Of one terminal in one lexer state. Most terminals have none.
struct TokenContest {
    TerminalId terminal;
    // All that may match where it wins, its own rules included, in the order of the lexer state.
    std::vector<TokenRuleId> rules;
    // What those may make instead; none stands for a dropped match.
    std::vector<std::optional<TerminalId>> rivals;
    // A quoted terminal may win only because a rule has cut a longer one short. If that rule cannot
    // come, the longer one wins, even where the quoted terminal can come too.
    bool can_be_outrun = false;

    static auto fields(auto& self) {
        return std::tie(self.terminal, self.rules, self.rivals, self.can_be_outrun);
    }
};

}  // namespace plyx::detail
