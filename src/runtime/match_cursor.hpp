// Finds the matches in one text, many at a time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/batch_run.hpp"
#include "runtime/token_walk.hpp"

namespace plyx::detail {

class MatchCursor {
public:
    MatchCursor(const Matcher& matcher, std::string_view text);

    // One or more matches from `offset` on, without the dropped ones. Only the last can have a
    // special outcome. They are valid until the next call.
    std::span<const Hit> scan(LexerStateId state, std::uint32_t offset);

    Subject subject() const { return subject_; }
    TokenWalk& walk() { return walk_; }

private:
    static constexpr std::size_t max_window = 256;
    // For each token that a window should have. Some are dropped, and one read should do.
    static constexpr std::size_t matches_per_read = 3;

    // A scan in progress: `row` is that before the byte at `offset`, in the token from `begin`.
    struct Progress {
        Hit* out;
        std::uint32_t begin;
        std::size_t offset;
        Row row;
    };

    // Each returns the outcome that stopped it: a special one, which is at `out`, or else 0.
    std::int32_t scan_bytes(LexerStateId state, Progress& scan, const Hit* full);
    std::int32_t read_batch(Progress& scan) const;
    std::int32_t run_one_lane(Progress& scan, std::size_t until) const;

    const Matcher& matcher_;
    const ByteTable& table_;
    Subject subject_;
    std::size_t table_end_;  // the byte table does not read from here on
    TokenWalk walk_;

    std::size_t window_ = max_window;
    std::uint32_t scanned_until_ = 0;
    LexerStateId state_;
    std::size_t in_state_since_ = 0;
    LexerStateId batch_state_;
    BatchRun batch_;
    std::array<Hit, (1 + matches_per_read) * max_window> hits_;
};

}  // namespace plyx::detail
