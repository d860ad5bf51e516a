// The counts of bytes in generated code use vectors and arithmetic on words. A plain loop is the
// twin.
#include <doctest/doctest.h>

#include <array>
#include <random>

#include "plyx/detail/generated_moves.hpp"

namespace plyx::detail {
namespace {

template <class Test>
std::size_t count_slowly(std::span<const char> bytes, Test passes) {
    std::size_t count = 0;
    while (count < bytes.size() && passes(static_cast<unsigned char>(bytes[count]))) ++count;
    return count;
}

TEST_CASE("a run ends at the first byte outside its ranges, whatever follows that") {
    using Control = ByteRangeTest<-128, 31>;
    using Quote = ByteRangeTest<'"', '"'>;
    using Digit = ByteRangeTest<'0', '9'>;
    using Late = ByteRangeTest<'x', 127>;
    const auto is_digit = [](unsigned byte) { return byte >= '0' && byte <= '9'; };
    const auto is_inside = [&](unsigned byte) {
        return is_digit(byte) || (byte >= 'x' && byte < 128);
    };
    const auto is_plain = [](unsigned byte) { return byte >= 32 && byte < 128 && byte != '"'; };

    std::mt19937 random(1);
    std::array<char, 17> text{};
    for (std::size_t digits = 0; digits <= 16; ++digits) {
        for (unsigned next = 0; next < 256; ++next) {
            for (std::size_t i = 0; i < text.size(); ++i)
                text[i] = static_cast<char>(i < digits    ? '0' + random() % 10
                                            : i == digits ? next
                                                          : random());
            const std::span<const char> vector(text.data(), 16);
            REQUIRE(count_short_run<'0', '9'>(text.data()) ==
                    count_slowly(vector.first(8), is_digit));
            REQUIRE(count_run<true, Digit, Late>(text.data()) == count_slowly(vector, is_inside));
            REQUIRE(count_run<false, Control, Quote>(text.data()) ==
                    count_slowly(vector, is_plain));
        }
    }
}

}  // namespace
}  // namespace plyx::detail
