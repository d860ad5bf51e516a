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

    struct Match {
        Hit hit;
        std::size_t reach;  // the end that counts when rules compete: after any trailing context
    };

    // The outcome may be `Hit::dropped`.
    Hit match(LexerStateId state, std::size_t begin);
    // Of one rule that is in a contest.
    Match match_alone(TokenRuleId rule, LexerStateId state, std::size_t begin);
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
    WalkPoint walk(const Dfa& dfa, std::size_t begin);
    void note_match(LastMatch match, bool has_suspects);
    Match match_on(const Dfa& dfa, LexerStateId state, std::size_t begin);
    Match token_of(LastMatch match, std::size_t begin) const;
    Match try_suspects(LexerStateId state, std::size_t begin);

    const Matcher& matcher_;
    Subject subject_;

    // Of the last walk.
    LastMatch last_{};
    LastMatch last_quoted_{};
    LastMatch last_unquoted_{};
    std::vector<TokenRuleId> suspects_;

    DeadEnds dead_ends_;
};

}  // namespace plyx::detail
