// `%contextual`: where the winner among all rules cannot come, the rules that can come compete.
#pragma once

#include <optional>

#include "input/token_source.hpp"
#include "scan/token_walk.hpp"

namespace plyx::detail {

class RivalChoice {
public:
    RivalChoice(const Matcher& matcher, TokenWalk& walk, TokenReader& reader)
        : matcher_(matcher), walk_(walk), reader_(reader) {}

    // The match that the parser gets. It is the winner itself if no rival that can come matches.
    // It is undecided if a rival's match depends on text that has not come.
    Hit choose(LexerStateId state, const Hit& winner);

private:
    bool competes(std::uint32_t outcome);
    std::optional<Hit> best_of(const TokenContest& contest, LexerStateId state, std::size_t begin);

    const Matcher& matcher_;
    TokenWalk& walk_;
    TokenReader& reader_;
};

}  // namespace plyx::detail
