#include "runtime/scanner/batch_run.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "plyx/detail/compiler.hpp"

namespace plyx::detail {
namespace {

template <std::size_t... Lane>
void run_lanes(const ByteTable& table, const char* block, const char* ahead, ByteState* after,
               ByteState state, ByteState assumed, std::index_sequence<Lane...>) {
    constexpr std::size_t stride = BatchRun::lane_size;
    const ByteState* const* columns = table.columns.data();
    const auto* bytes = reinterpret_cast<const unsigned char*>(block);
    std::size_t states[] = {(Lane == 0 ? state : assumed)...};
    for (std::size_t i = 0; i < stride; i += 8) {
        // The lanes are too short for the hardware prefetcher, so fetch the next block by hand.
        prefetch(ahead + i * sizeof...(Lane));
#pragma GCC unroll 8
        for (std::size_t k = i; k < i + 8; ++k) {
            ((after[Lane * stride + k] = static_cast<ByteState>(
                  states[Lane] = columns[bytes[Lane * stride + k]][states[Lane]])),
             ...);
        }
    }
}

// For each value of a byte, the positions of its set bits and their count.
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

Shorts load(const void* from) {
    Shorts shorts;
    std::memcpy(&shorts, from, sizeof shorts);
    return shorts;
}

}  // namespace

void BatchRun::run(const ByteTable& table, std::string_view text, std::size_t offset,
                   ByteState state, ByteState assumed) {
    end_ = offset + size;
    states_[0] = state;
    const char* const block = text.data() + offset;
    const char* const ahead = text.data() + std::min(end_, text.size() - size);
    run_lanes(table, block, ahead, &states_[1], state, assumed, std::make_index_sequence<lanes>());
    join_lanes(table, block);
    list_token_starts(static_cast<ByteState>(table.first_boundary_state));
}

// Corrects the lanes that guessed their start state. It continues from the end of each lane into
// the next, until it reaches a state that the next lane has recorded at the same byte.
void BatchRun::join_lanes(const ByteTable& table, const char* block) {
    for (std::size_t i = lane_size; i < size; i = (i / lane_size + 1) * lane_size) {
        for (ByteState state = states_[i]; i < size; ++i) {
            // While a state loops to itself, no step waits for the one before.
            for (; i + 1 < size && table.next(state, block[i]) == state && states_[i + 1] != state;
                 ++i)
                states_[i + 1] = state;
            state = table.next(state, block[i]);
            if (std::exchange(states_[i + 1], state) == state) break;
        }
    }
}

// Lists the bytes that lead to a boundary state, eight at a time and with no branch. A
// multiplication packs eight comparisons into one byte, whose set bits a table turns into
// positions. All eight positions are stored, and the next group overwrites those that are not real.
void BatchRun::list_token_starts(ByteState first_boundary_state) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    std::array<std::uint8_t, size> is_start;
    for (std::size_t i = 0; i < size; ++i)
        is_start[i] = states_[i + 1] >= first_boundary_state ? 0xFF : 0;

    std::size_t count = 0;
    Shorts base{};
    for (std::size_t word = 0; word < size / 64; ++word) {
        starts_before_[word] = static_cast<std::uint16_t>(count);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 64; i += 8, base = base + 8) {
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
