// The tokens that have been made and not yet checked. A search reads as many of them as it needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "input/held_values.hpp"
#include "input/run.hpp"
#include "input/token_source.hpp"
#include "scan/matcher.hpp"

namespace plyx::detail {

// The source has no token yet.
struct Starved {};

struct UpcomingToken {
    Hit hit;
    // An error at it only follows from one that has been reported.
    bool is_excused = false;
    std::vector<std::uint32_t> readings = {};  // see `TokenSource::readings`

    // The outcome that it has for a parser that `can_take` some terminals.
    template <class CanTake>
    std::uint32_t reading(CanTake can_take) const {
        for (const std::uint32_t outcome : readings) {
            if (outcome == Hit::dropped || can_take(TerminalId(outcome))) return outcome;
        }
        return hit.outcome;
    }
};

// A token keeps its index while others come and go before it.
class Upcoming final : private TokenReader {
public:
    // `makers` tells which terminals have values: see `Frame`.
    Upcoming(Run& run, const Matcher& matcher, TokenSource& source, const FromText* makers);

    // --- The source. The `guide` chooses among rivals for it.
    // It brings in `token` what the caller's scans under `lease` stopped at. Throws Starved.
    void fetch(Hit& token, TokenReader& guide);
    bool must_rescan(const Hit& token, TokenReader& guide);
    // For the token that the source has just given. The one before it ends at `previous_end`.
    UpcomingToken describe(const Hit& token, std::size_t previous_end);
    // Adds the source's next token. Throws Starved.
    void pull(TokenReader& guide);

    TokenSource& source() { return source_; }
    // Drops all tokens, and goes on after the change.
    void splice(const Splice& change);

    Lease lease;
    std::size_t offset = 0;  // the end of the last token that was made
    HeldValues values;

    // --- The queue
    bool empty() const { return tokens_.empty(); }
    std::size_t first() const { return first_; }
    std::size_t end() const { return first_ + tokens_.size(); }
    // Whether the last is `$end`.
    bool is_whole() const { return !empty() && tokens_.back().hit.outcome == end_terminal.index; }
    UpcomingToken& operator[](std::size_t index) { return tokens_[index - first_]; }
    void push_front(UpcomingToken token);
    void pop_front();

    // --- A search does not know what the parser will want, so its tokens are guesses.
    void start_guessing();
    // Drops the guesses from `index` on, as far as the source can make them again.
    void stop_guessing(std::size_t index);
    // See `TokenSource::amend`. It is too late if the source has gone past the index `until`.
    void amend(std::span<const Amendment> tokens, std::size_t until);
    // Whether a callback has run for a guess.
    bool has_fixed_guess() const { return has_fixed_guess_; }

private:
    bool can_take(TerminalId terminal) override;
    void mark_source();

    Run& run_;
    const Matcher& matcher_;
    TokenSource& source_;
    const FromText* makers_;
    TokenReader* guide_ = nullptr;

    std::deque<UpcomingToken> tokens_;
    std::size_t first_ = ~std::size_t{0} / 2;

    bool is_guessing_ = false;
    bool has_fixed_guess_ = false;
    bool guesses_matter_;
    std::size_t marked_at_ = 0;
    std::size_t marked_offset_ = 0;
    std::vector<bool> is_optional_;  // by terminal: its text is dropped where it cannot come
};

}  // namespace plyx::detail
