// Runs the byte table over a block of text, as eight independent runs (lanes) in one loop.
//
// A single run is slow for two reasons: each step waits for the load of the step before, and each
// token ends in a mispredicted branch. Eight lanes, each on its own eighth of the block, keep the
// processor busy, and they only record their states, so they need no branch.
//
// Only the first lane knows its true start state. The others speculate that they start between two
// tokens. A lane that really starts inside `count` takes `unt` for a name, but after the next blank
// it is in the same state as the true run, and right from there on. So each lane is corrected only
// up to that point.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/scanner/byte_table.hpp"

namespace plyx::detail {

class BatchRun {
public:
    static constexpr std::size_t lanes = 8;
    // This is not a power of 2, so that the lanes use different cache sets.
    static constexpr std::size_t lane_size = 832;
    static constexpr std::size_t size = lanes * lane_size;

    // Runs over `size` bytes from `offset`. The first lane starts in `state`, and the others in
    // `assumed`.
    void run(const ByteTable& table, std::string_view text, std::size_t offset, ByteState state,
             ByteState assumed);

    std::size_t begin() const { return end_ - size; }
    std::size_t end() const { return end_; }
    // Whether the run was in this state before the byte at `offset`. If so, the rest of the run
    // also holds for any scan that is in that state there.
    bool passes(std::size_t offset, ByteState state) const {
        return offset < end_ && offset + size >= end_ && states()[offset - begin()] == state;
    }

    // The state before each byte, indexed from `begin()`.
    const ByteState* states() const { return states_.data(); }
    // The bytes that start a token at or after `offset` in the text, as indexes from `begin()`.
    std::span<const std::uint16_t> token_starts(std::size_t offset) const {
        const std::size_t first = offset - begin();
        const std::uint16_t* from = &starts_[starts_before_[first / 64]];
        const std::uint16_t* const until = &starts_[start_count_];
        while (from != until && *from < first) ++from;
        return {from, until};
    }

private:
    void join_lanes(const ByteTable& table, const char* block);
    void list_token_starts(ByteState first_boundary_state);

    std::size_t end_ = 0;
    std::array<ByteState, size + 1> states_;
    std::array<std::uint16_t, size + 8> starts_;
    std::size_t start_count_ = 0;
    // How many tokens start before each 64th byte.
    std::array<std::uint16_t, size / 64> starts_before_;
};

}  // namespace plyx::detail
