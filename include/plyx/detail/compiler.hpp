// All that differs between compilers. GCC and Clang get their vector extensions and a few builtins.
// Any other compiler gets standard C++ with the same results, and so does a build that defines
// PLYX_PORTABLE. What differs between operating systems is in src/support/platform.
//
// Elsewhere plyx uses only what a compiler may ignore: `[[gnu::...]]` and `#pragma GCC unroll`.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#if !defined(__GNUC__) && !defined(PLYX_PORTABLE)
#define PLYX_PORTABLE
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#pragma warning(disable : 4068 5030)  // These warn of an unknown pragma and an unknown attribute.
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PLYX_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || \
    __has_feature(memory_sanitizer) || __has_feature(undefined_behavior_sanitizer)
#define PLYX_SANITIZED
#endif
#endif

// Whether generated source compiles its parser as code. Unoptimized, that would be slower than the
// library's own loop over the tables, and with a sanitizer it would take minutes to optimize.
// Define it as 0 or 1 to choose for yourself.
#ifndef PLYX_GENERATED_PARSERS
#if (defined(__OPTIMIZE__) || (defined(_MSC_VER) && defined(NDEBUG))) && !defined(PLYX_SANITIZED)
#define PLYX_GENERATED_PARSERS 1
#else
#define PLYX_GENERATED_PARSERS 0
#endif
#endif

// The attribute of a generated function.
// Jump tables are slower here than comparisons, which a processor predicts one by one. The other
// passes of g++ take minutes on a function of thousands of labels, and gain nothing.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define PLYX_GENERATED_FUNCTION \
    [[gnu::optimize("no-jump-tables", "no-tree-vrp", "no-thread-jumps", "no-tree-slp-vectorize")]]
#else
#define PLYX_GENERATED_FUNCTION
#endif

namespace plyx::detail {

#ifdef PLYX_PORTABLE

// Sixteen bytes of numbers, with those operators of GCC's vectors that plyx uses.
template <class T>
struct alignas(16) PortableVector {
    template <class Operation>
    PortableVector combined(const PortableVector& other, Operation operation) const {
        PortableVector result;
        for (std::size_t i = 0; i < lanes.size(); ++i)
            result.lanes[i] = static_cast<T>(operation(lanes[i], other.lanes[i]));
        return result;
    }
    PortableVector operator+(const PortableVector& other) const {
        return combined(other, [](T a, T b) { return a + b; });
    }
    PortableVector operator+(T number) const {
        return combined(*this, [number](T a, T /*same*/) { return a + number; });
    }
    PortableVector operator|(const PortableVector& other) const {
        return combined(other, [](T a, T b) { return a | b; });
    }
    PortableVector operator==(const PortableVector& other) const {
        return combined(other, [](T a, T b) { return a == b ? -1 : 0; });
    }
    PortableVector operator>(const PortableVector& other) const {
        return combined(other, [](T a, T b) { return a > b ? -1 : 0; });
    }

    std::array<T, 16 / sizeof(T)> lanes;
};

using Bytes = PortableVector<unsigned char>;
using SignedBytes = PortableVector<signed char>;
using Shorts = PortableVector<std::int16_t>;

inline void prefetch(const void* /*address*/) {}
inline void keep_branch() {}

#else

// The compiler makes these of whatever vectors the architecture's baseline has.
using Bytes = unsigned char __attribute__((vector_size(16)));
using SignedBytes = signed char __attribute__((vector_size(16)));
using Shorts = std::int16_t __attribute__((vector_size(16)));

[[gnu::always_inline]] inline void prefetch(const void* address) {
    __builtin_prefetch(address);
}

// Keeps the compiler from turning the branch that this stands in into a conditional move.
[[gnu::always_inline]] inline void keep_branch() {
    asm("");
}

#endif

// How many of the first lanes are all ones.
[[gnu::always_inline]] inline unsigned count_leading(const SignedBytes& lanes) {
#if defined(__SSE2__) && !defined(PLYX_PORTABLE)
    using Chars = char __attribute__((vector_size(16)));
    const auto bits = __builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(lanes));
    return static_cast<unsigned>(__builtin_ctz(static_cast<unsigned>(bits) + 1));
#else
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(lanes);
    const bool is_first_full = halves[0] == ~std::uint64_t{0};
    const std::uint64_t half = halves[is_first_full ? 1 : 0];
    const int bits =
        std::endian::native == std::endian::little ? std::countr_one(half) : std::countl_one(half);
    return static_cast<unsigned>(bits) / 8 + (is_first_full ? 8 : 0);
#endif
}

// How many of the first lanes are zero. Each of the others must be all ones.
[[gnu::always_inline]] inline unsigned count_until(const SignedBytes& lanes) {
#if defined(__SSE2__) && !defined(PLYX_PORTABLE)
    using Chars = char __attribute__((vector_size(16)));
    const auto bits = __builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(lanes));
    return static_cast<unsigned>(__builtin_ctz(static_cast<unsigned>(bits) | 0x10000));
#else
    return count_leading(std::bit_cast<SignedBytes>(lanes == SignedBytes{}));
#endif
}

}  // namespace plyx::detail
