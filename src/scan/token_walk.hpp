// Finds one token by walking the DFA character by character. It decides all that a quick scan
// cannot, and is that scan's slow twin.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "plyx/detail/hit.hpp"
#include "scan/dead_ends.hpp"
#include "scan/matcher.hpp"

namespace plyx::detail {

class TokenWalk {
public:
    TokenWalk(const Matcher& matcher, Subject subject) : matcher_(matcher), subject_(subject) {}

    Subject subject() const { return subject_; }

    // The outcome may be `Hit::dropped`.
    Hit match(LexerStateId state, std::size_t begin);
    // A scan that starts before this offset may read far and in vain, unless it is one of these.
    std::size_t failed_until() const { return dead_ends_.failed_until(); }

    // Where nothing matches: the string, comment or the like that starts there, and where it broke
    // off.
    struct Unclosed {
        TokenRuleId rule;
        std::size_t offset;
    };
    std::optional<Unclosed> unclosed(LexerStateId state, std::size_t begin);

private:
    struct Candidate {
        std::uint32_t accept = Accept::nothing;
        std::size_t end = 0;
    };

    WalkPoint walk(LexerStateId state, std::size_t begin);
    Hit try_suspects(LexerStateId state, std::size_t begin);

    const Matcher& matcher_;
    Subject subject_;

    // Of the last walk.
    Candidate last_;
    Candidate last_quoted_;
    Candidate last_unquoted_;
    std::vector<TokenRuleId> suspects_;

    DeadEnds dead_ends_;
};

}  // namespace plyx::detail
