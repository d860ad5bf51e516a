// A run of the byte table over a block of text, in several lanes at once.
//
// One lane is bound by the wait for each row, and by a mispredicted branch at each token. So all
// lanes but the first start from a guess. A wrong guess soon meets the true run in the same row,
// and only the rows before that need redoing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "scan/byte_table.hpp"

namespace plyx::detail {

class BatchRun {
public:
    static constexpr std::size_t lanes = 8;
    // No power of 2, so that the lanes use different cache sets.
    static constexpr std::size_t lane_size = 832;
    static constexpr std::size_t size = lanes * lane_size;

    // Over `size` bytes from `offset`, before which the table is in the row `row`.
    void run(const ByteTable& table, std::string_view text, std::size_t offset, Row row, Row guess);

    std::size_t begin() const { return end_ - size; }
    std::size_t end() const { return end_; }
    // Whether the run was in this row before the byte at `offset`. If so, all after that is true
    // of a scan which is in the same row there, however it came to be.
    bool passes(std::size_t offset, Row row) const {
        return offset < end_ && offset + size >= end_ && rows()[offset - begin()] == row;
    }

    // These count from `begin`: the row before each byte, and the bytes that start a token, from
    // the one at `offset` in the text on.
    const Row* rows() const { return rows_.data(); }
    std::span<const std::uint16_t> token_starts(std::size_t offset) const {
        const std::size_t first = offset - begin();
        const std::uint16_t* from = &starts_[starts_before_[first / 64]];
        const std::uint16_t* const until = &starts_[start_count_];
        while (from != until && *from < first) ++from;
        return {from, until};
    }

private:
    void join_lanes(const ByteTable& table, const char* block);
    void list_token_starts(Row least_first_row);

    std::size_t end_ = 0;
    std::array<Row, size + 1> rows_;
    std::array<std::uint16_t, size + 8> starts_;
    std::size_t start_count_ = 0;
    std::array<std::uint16_t, size / 64> starts_before_;  // each 64th byte
};

}  // namespace plyx::detail
