#include "scan/batch_run.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace plyx::detail {
namespace {

template <std::size_t... Lane>
void run_lanes(const ByteTable& table, const char* block, const char* ahead, Row* after, Row row,
               Row guess, std::index_sequence<Lane...>) {
    constexpr std::size_t stride = BatchRun::lane_size;
    const Row* const* columns = table.columns.data();
    const auto* bytes = reinterpret_cast<const unsigned char*>(block);
    std::size_t rows[] = {(Lane == 0 ? row : guess)...};
    for (std::size_t i = 0; i < stride; i += 8) {
        // The lanes are too short for the processor to see what they will read.
        __builtin_prefetch(ahead + i * sizeof...(Lane));
#pragma GCC unroll 8
        for (std::size_t k = i; k < i + 8; ++k) {
            ((after[Lane * stride + k] =
                  static_cast<Row>(rows[Lane] = columns[bytes[Lane * stride + k]][rows[Lane]])),
             ...);
        }
    }
}

// For each byte: the numbers of its set bits, and how many they are.
struct SetBits {
    constexpr SetBits() {
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (std::uint16_t bit = 0; bit < 8; ++bit) {
                if ((byte >> bit & 1) != 0) numbers[byte][counts[byte]++] = bit;
            }
        }
    }

    alignas(16) std::array<std::array<std::uint16_t, 8>, 256> numbers{};
    std::array<std::uint8_t, 256> counts{};
};
constexpr SetBits set_bits;

// The compiler's own vectors, which it makes of whatever the architecture's baseline has.
using Shorts = std::int16_t __attribute__((vector_size(16)));

Shorts load(const void* from) {
    Shorts shorts;
    std::memcpy(&shorts, from, sizeof shorts);
    return shorts;
}

}  // namespace

void BatchRun::run(const ByteTable& table, std::string_view text, std::size_t offset, Row row,
                   Row guess) {
    end_ = offset + size;
    rows_[0] = row;
    const char* const block = text.data() + offset;
    const char* const ahead = text.data() + std::min(end_, text.size() - size);
    run_lanes(table, block, ahead, &rows_[1], row, guess, std::make_index_sequence<lanes>());
    join_lanes(table, block);
    list_token_starts(static_cast<Row>(table.least_first_row));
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

// Eight bytes at a time, with no branch: a multiplication gathers the results of the comparison,
// and all eight places are written, of which the next group overwrites those that do not count.
void BatchRun::list_token_starts(Row least_first_row) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    std::array<std::uint8_t, size> is_start;
    for (std::size_t i = 0; i < size; ++i) is_start[i] = rows_[i + 1] >= least_first_row ? 0xFF : 0;

    std::size_t count = 0;
    Shorts base{};
    for (std::size_t word = 0; word < size / 64; ++word) {
        starts_before_[word] = static_cast<std::uint16_t>(count);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 64; i += 8, base += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &is_start[word * 64 + i], sizeof eight);
            const std::size_t bits = (eight & each_byte) * gather >> 56;
            const Shorts places = load(&set_bits.numbers[bits]) + base;
            std::memcpy(&starts_[count], &places, sizeof places);
            count += set_bits.counts[bits];
        }
    }
    start_count_ = count;
}

}  // namespace plyx::detail
