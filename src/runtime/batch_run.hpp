// A run of the byte table over a block of text, in several lanes at once.
//
// One lane is bound by the wait for each row, and by a mispredicted branch at each token. So all
// lanes but the first start from a guess. A wrong guess soon meets the true run in the same row,
// and only the rows before that need redoing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/byte_table.hpp"

namespace plyx::detail {

class BatchRun {
public:
    static constexpr std::size_t lanes = 8;
    static constexpr std::size_t lane_size =
        832;  // no power of 2, so lanes use different cache sets
    static constexpr std::size_t size = lanes * lane_size;

    // Over `size` bytes from `offset`, before which the table is in the row `row`.
    void run(const ByteTable& table, const char* text, std::size_t offset, Row row, Row guess);

    std::size_t begin() const { return end_ - size; }
    std::size_t end() const { return end_; }
    // Whether the run was in this row before the byte at `offset`. If so, all after that is true
    // of a scan which is in the same row there, however it came to be.
    bool passes(std::size_t offset, Row row) const {
        return offset < end_ && offset + size >= end_ && rows()[offset - begin()] == row;
    }

    // These count from `begin`: the row before each byte, and a bit for each that starts a token.
    const Row* rows() const { return rows_.data(); }
    const std::uint64_t* token_starts() const { return token_starts_.data(); }

private:
    void join_lanes(const ByteTable& table, const char* block);
    void mark_token_starts(Row least_first_row);

    std::size_t end_ = 0;
    std::array<Row, size + 1> rows_;
    std::array<std::uint64_t, size / 64> token_starts_;
};

}  // namespace plyx::detail
