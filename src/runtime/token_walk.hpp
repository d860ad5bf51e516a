// Finds one token by walking the DFA character by character. It decides all that the byte table
// cannot, and is that table's slow twin.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "plyx/detail/hit.hpp"
#include "runtime/matcher.hpp"

namespace plyx::detail {

class TokenWalk {
public:
    TokenWalk(const Matcher& matcher, Subject subject) : matcher_(matcher), subject_(subject) {}

    // The outcome may be `Outcomes::dropped`.
    Hit match(LexerStateId state, std::uint32_t begin);
    // A scan that starts before this offset may read far and in vain, unless it is one of these.
    std::size_t failed_until() const { return failed_until_; }

    // Where nothing matches: the string, comment or the like that starts there, and where it broke
    // off.
    struct Unclosed {
        TokenRuleId rule;
        std::size_t offset;
    };
    std::optional<Unclosed> unclosed(LexerStateId state, std::uint32_t begin);

private:
    struct Found {
        std::uint32_t accept = Accept::nothing;
        std::size_t end = 0;
    };
    struct DeadEnd {
        std::uint32_t state;
        std::size_t offset;
    };

    DeadEnd walk(LexerStateId state, std::size_t begin);
    Hit try_suspects(LexerStateId state, std::uint32_t begin);

    const Matcher& matcher_;
    Subject subject_;

    // Of the last walk.
    Found last_;
    Found last_quoted_;
    Found last_unquoted_;
    std::vector<TokenRuleId> suspects_;

    // Reps (1998): remembering where walks have failed keeps their total linear. One place in
    // every few bytes is enough for that.
    std::vector<std::uint64_t> trail_;
    std::unordered_map<std::uint64_t, DeadEnd> dead_ends_;
    std::size_t failed_until_ = 0;
};

}  // namespace plyx::detail
