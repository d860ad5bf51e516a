#include "runtime/batch_run.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace plyx::detail {
namespace {

template <std::size_t... Lane>
void run_lanes(const ByteTable& table, const char* block, Row* after, Row row, Row guess,
               std::index_sequence<Lane...>) {
    constexpr std::size_t stride = BatchRun::lane_size;
    const Row* const* columns = table.columns.data();
    const auto* bytes = reinterpret_cast<const unsigned char*>(block);
    std::size_t rows[] = {(Lane == 0 ? row : guess)...};
    for (std::size_t i = 0; i < stride; ++i) {
        ((after[Lane * stride + i] =
              static_cast<Row>(rows[Lane] = columns[bytes[Lane * stride + i]][rows[Lane]])),
         ...);
    }
}

}  // namespace

void BatchRun::run(const ByteTable& table, const char* text, std::size_t offset, Row row,
                   Row guess) {
    end_ = offset + size;
    rows_[0] = row;
    run_lanes(table, text + offset, &rows_[1], row, guess, std::make_index_sequence<lanes>());
    join_lanes(table, text + offset);
    mark_token_starts(table.least_first_row);
}

void BatchRun::join_lanes(const ByteTable& table, const char* block) {
    for (std::size_t i = lane_size; i < size; i = (i / lane_size + 1) * lane_size) {
        for (Row row = rows_[i]; i < size; ++i) {
            // While a row loops to itself, no step waits for the one before.
            for (; i + 1 < size && table.next(row, block[i]) == row && rows_[i + 1] != row; ++i)
                rows_[i + 1] = row;
            row = table.next(row, block[i]);
            if (std::exchange(rows_[i + 1], row) == row) break;
        }
    }
}

// Compilers make vector code of the comparison, and a multiplication gathers eight results.
void BatchRun::mark_token_starts(Row least_first_row) {
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    const Row* after = &rows_[1];
    for (std::uint64_t& word : token_starts_) {
        std::array<std::uint8_t, 64> starts;
        for (std::size_t i = 0; i < starts.size(); ++i)
            starts[i] = after[i] >= least_first_row ? 1 : 0;
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < starts.size(); i += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &starts[i], sizeof eight);
            bits |= (eight * gather >> 56) << i;
        }
        word = bits;
        after += starts.size();
    }
}

}  // namespace plyx::detail
