// Reads a short decimal number with no branch on its length, which a processor cannot predict.
//
// It treats eight bytes as one integer (SWAR, "SIMD within a register"). It loads the eight bytes
// that end with the digits, and clears those before them. Three multiplications then join
// neighbours: "1234" is 1 2 3 4, then 12 34, then 1234. The load needs eight bytes of input before
// the end of the digits. Where they are missing or the text is unusual, `read` returns false, and
// the caller takes the general way.
#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <cstdint>
#include <cstring>

#include "plyx/span.hpp"

namespace plyx::detail::short_number {

constexpr std::uint64_t each_byte = 0x0101010101010101;
constexpr bool is_possible = std::endian::native == std::endian::little && FLT_EVAL_METHOD == 0;

// The `count` bytes before `end`, in the high end of a word whose other bytes are 0. A byte that is
// a digit becomes the digit's value.
inline std::uint64_t bytes_before(const char* end, std::size_t count) {
    std::uint64_t word = 0;
    std::memcpy(&word, end - sizeof word, sizeof word);
    return (word ^ '0' * each_byte) & ~(~std::uint64_t{0} >> 4 * count >> 4 * count);
}

// Sets the high bit of each byte that is above 9.
inline std::uint64_t non_digits(std::uint64_t bytes) {
    return (((bytes & 0x7F * each_byte) + 0x76 * each_byte) | bytes) & 0x80 * each_byte;
}

// Joins neighbouring digits into pairs, the pairs into fours, and those into the whole number.
inline std::uint64_t value_of(std::uint64_t digits) {
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return digits * (std::uint64_t{10'000} << 32 | 1) >> 32;
}

// Reads up to eight digits.
inline bool read(const char* input, Span span, std::uint64_t& number) {
    if (!is_possible || span.end < 8 || span.size() - 1 >= 8) return false;
    const std::uint64_t digits = bytes_before(input + span.end, span.size());
    number = value_of(digits);
    return non_digits(digits) == 0;
}

// Reads a sign, up to eight digits, a point and up to eight more. The digits and the power of ten
// are exact as doubles, so their quotient is rounded rightly (Clinger 1990).
inline bool read(const char* input, Span span, double& number) {
    static constexpr std::array<std::int64_t, 9> powers{
        1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    static constexpr std::array signs{1.0, -1.0};
    if (!is_possible || span.begin < 8 || span.size() == 0) return false;
    const std::size_t minus = input[span.begin] == '-' ? 1 : 0;
    const std::size_t size = span.size() - minus;
    const char* end = input + span.end;

    // This bit ends the search for the point at the start of the number.
    const std::uint64_t stop = size < 8 ? std::uint64_t{1} << (63 - 8 * size) : 0;
    const auto tail_size =
        static_cast<std::size_t>(std::countl_zero(non_digits(bytes_before(end, 8)) | stop)) / 8;
    const std::size_t point = (tail_size < size ? 1 : 0) & (*(end - tail_size - 1) == '.' ? 1 : 0);
    const std::size_t head_size = size - tail_size - point;
    if (head_size > 8 || head_size + tail_size - 1 >= 15) return false;

    const std::uint64_t head = bytes_before(end - tail_size - point, head_size);
    const auto digits = static_cast<std::int64_t>(value_of(head)) * powers[tail_size] +
                        static_cast<std::int64_t>(value_of(bytes_before(end, tail_size)));
    number =
        static_cast<double>(digits) / static_cast<double>(powers[tail_size * point]) * signs[minus];
    return non_digits(head) == 0;
}

}  // namespace plyx::detail::short_number
