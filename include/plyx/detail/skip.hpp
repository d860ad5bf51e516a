// Skips a run of ASCII bytes, such as a name or the inside of a string, sixteen at a time. The main
// gain is fewer mispredicted branches, since no processor can predict where such a run ends.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

#include "plyx/detail/compiler.hpp"

namespace plyx::detail {

// Tests whether bytes lie in a range. It shifts the range to start at -128, so that one signed
// comparison is enough.
struct RangeTest {
    [[gnu::always_inline]] static RangeTest of(unsigned first, unsigned count) {
        return {Bytes{} + static_cast<unsigned char>(0x80 - first),
                SignedBytes{} + static_cast<signed char>(0x80 + count)};
    }
    [[gnu::always_inline]] SignedBytes holds(const Bytes& bytes) const {
        return std::bit_cast<SignedBytes>(bound > std::bit_cast<SignedBytes>(bytes + shift));
    }

    Bytes shift;
    SignedBytes bound;
};

// Returns the offset after the bytes from `at` on that lie in one of the ranges. It reads nothing
// from `limit` on, so it leaves the last few bytes before that to the caller.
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
