// Skips a run of ASCII bytes, such as a name or the inside of a string, sixteen at a time. That
// saves less work than it saves waiting: no processor can predict where such a run ends.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace plyx::detail {

// The compiler makes these of whatever vectors the architecture's baseline has.
using Bytes = unsigned char __attribute__((vector_size(16)));
using SignedBytes = signed char __attribute__((vector_size(16)));

// A range of bytes. Moved to the start of the signed numbers, it takes one comparison.
struct RangeTest {
    [[gnu::always_inline]] static RangeTest of(unsigned first, unsigned count) {
        return {Bytes{} + static_cast<unsigned char>(0x80 - first),
                SignedBytes{} + static_cast<signed char>(0x80 + count)};
    }
    [[gnu::always_inline]] SignedBytes holds(Bytes bytes) const {
        return reinterpret_cast<SignedBytes>(bound > reinterpret_cast<SignedBytes>(bytes + shift));
    }

    Bytes shift;
    SignedBytes bound;
};

// How many of the first lanes are all ones.
[[gnu::always_inline]] inline unsigned count_leading_portably(SignedBytes lanes) {
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), &lanes, sizeof lanes);
    const bool is_first_full = halves[0] == ~std::uint64_t{0};
    const std::uint64_t half = halves[is_first_full ? 1 : 0];
    const int bits =
        std::endian::native == std::endian::little ? std::countr_one(half) : std::countl_one(half);
    return static_cast<unsigned>(bits) / 8 + (is_first_full ? 8 : 0);
}

[[gnu::always_inline]] inline unsigned count_leading(SignedBytes lanes) {
#ifdef __SSE2__
    using Chars = char __attribute__((vector_size(16)));
    const auto bits = __builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(lanes));
    return static_cast<unsigned>(__builtin_ctz(static_cast<unsigned>(bits) + 1));
#else
    return count_leading_portably(lanes);
#endif
}

// Past the bytes from `at` on that lie in one of the ranges. It reads nothing from `limit` on, so
// it leaves the last few bytes before that to the caller.
template <class... Range>
[[gnu::always_inline]] inline std::size_t skip_run(const char* text, std::size_t at,
                                                   std::size_t limit, const Range&... ranges) {
    for (; at + sizeof(Bytes) <= limit; at += sizeof(Bytes)) {
        Bytes bytes;
        std::memcpy(&bytes, text + at, sizeof bytes);
        const unsigned count = count_leading((ranges.holds(bytes) | ...));
        if (count < sizeof(Bytes)) return at + count;
    }
    return at;
}

}  // namespace plyx::detail
