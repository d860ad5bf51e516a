// Many sets of small numbers, such as terminals, in one array.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace plyx::detail {

using Bits = std::span<std::uint64_t>;
using ConstBits = std::span<const std::uint64_t>;

inline bool has_bit(ConstBits bits, std::size_t index) {
    return (bits[index / 64] >> index % 64 & 1) != 0;
}

inline void set_bit(Bits bits, std::size_t index) {
    bits[index / 64] |= std::uint64_t{1} << index % 64;
}

inline void clear_bit(Bits bits, std::size_t index) {
    bits[index / 64] &= ~(std::uint64_t{1} << index % 64);
}

// Returns true if `to` gained a bit.
inline bool add_bits(Bits to, ConstBits from) {
    std::uint64_t added = 0;
    for (std::size_t i = 0; i < to.size(); ++i) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added != 0;
}

template <class Visit>
void for_each_bit(ConstBits bits, Visit&& visit) {
    for (std::size_t i = 0; i < bits.size(); ++i) {
        for (std::uint64_t word = bits[i]; word != 0; word &= word - 1) {
            visit(static_cast<std::uint32_t>(i * 64 +
                                             static_cast<std::size_t>(std::countr_zero(word))));
        }
    }
}

class BitRows {
public:
    BitRows() = default;
    BitRows(std::size_t rows, std::size_t columns)
        : width_((columns + 63) / 64), words_(rows * width_) {}

    Bits operator[](std::size_t row) { return {words_.data() + row * width_, width_}; }
    ConstBits operator[](std::size_t row) const { return {words_.data() + row * width_, width_}; }
    void clear() { words_.assign(words_.size(), 0); }

private:
    std::size_t width_ = 0;
    std::vector<std::uint64_t> words_;
};

}  // namespace plyx::detail
