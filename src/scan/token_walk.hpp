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
    // For a stream's text, which has grown or moved.
    void follow(Subject subject, bool is_open) {
        subject_ = subject;
        subject_.met_end = is_open ? &met_end_ : nullptr;
    }

    struct Match {
        Hit hit;
        std::size_t reach;  // the end that counts when rules compete: after any trailing context
    };

    // The outcome may be `Hit::dropped`. It is undecided if it depends on text that has not come.
    Hit match(LexerStateId state, std::size_t begin);
    // Of one rule that is in a contest.
    Match match_alone(TokenRuleId rule, LexerStateId state, std::size_t begin);
    // How far the last walk has had to read.
    std::size_t reach() const { return reach_; }
    // Whether it stopped for want of text.
    bool is_paused() const { return paused_in_ != nullptr; }
    // Takes it on through the text that has come since, only to see whether it ends there.
    void go_on();
    void drop_pause() { paused_in_ = nullptr; }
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
    std::size_t end_of_loop(const Dfa& dfa, WalkPoint at, std::size_t limit) const;
    bool lacks_text(const Dfa& dfa, WalkPoint at) const;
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
    std::size_t reach_ = 0;
    const Dfa* paused_in_ = nullptr;
    std::uint32_t paused_state_ = Dfa::dead;
    bool met_end_ = false;

    DeadEnds dead_ends_;
};

}  // namespace plyx::detail
