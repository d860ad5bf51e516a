// Finds a long text's matches many at a time, with no branch for each. On short tokens that is
// about twice as quick as a single scan. It reads ahead, but has no effect, so what it has found
// can be dropped at any time.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "plyx/detail/lease.hpp"
#include "scan/batch_run.hpp"
#include "scan/matcher.hpp"

namespace plyx::detail {

class Lanes {
public:
    explicit Lanes(const Matcher& matcher) : matcher_(matcher) {}

    // Adds them to a lease that starts at `offset`, in this lexer state. `changes` counts the
    // lexer's switches of state so far.
    void offer(Lease& lease, LexerStateId state, std::size_t offset, std::size_t changes) {
        if (std::exchange(changes_, changes) != changes) calm_from_ = offset + calm_bytes;
        state_ = state;
        chunk_ = first_chunk;
        lease.lanes = this;
        lease.lanes_from = state == batch_state_ ? calm_bytes : calm_from_;
        lease.ready = lease.ready_end = nullptr;
    }

    // Puts the matches from `at` on in the lease's `ready`, without the dropped ones. Only the last
    // can be other than a terminal. False if there are none.
    bool read(Lease& lease, std::size_t at);

private:
    // A batch serves one lexer state. Another gets one of its own only when it has lasted this
    // long.
    static constexpr std::size_t calm_bytes = 1024;
    // A reader that goes back to its lender drops the rest of a chunk, so they start small.
    static constexpr std::size_t first_chunk = 32;

    bool find_in_batch(const ByteTable& table, const Lease& lease, std::size_t at);

    const Matcher& matcher_;
    LexerStateId state_;
    LexerStateId batch_state_;
    std::size_t changes_ = 0;
    std::size_t calm_from_ = calm_bytes;
    std::size_t chunk_ = first_chunk;
    BatchRun batch_;
    std::array<Hit, 512> hits_;
};

}  // namespace plyx::detail
