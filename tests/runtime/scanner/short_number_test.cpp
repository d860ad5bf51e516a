#include "runtime/types/short_number.hpp"

#include <doctest/doctest.h>

#include <charconv>
#include <random>
#include <string>
#include <vector>

namespace {

// Returns how many of the texts took the short way.
template <class T>
int count_agreeing_with_from_chars() {
    std::mt19937 random(1);
    const auto random_text = [&](std::size_t size) {
        constexpr std::string_view others = "..--+e/:x \xB9";
        std::string text;
        while (text.size() < size) {
            text += random() % 7 == 0 ? others[random() % others.size()]
                                      : static_cast<char>('0' + random() % 10);
        }
        return text;
    };
    int count = 0;
    for (int round = 0; round < 100'000; ++round) {
        const std::size_t before = random() % 12;
        const std::string text = random_text(before + random() % 19);
        const std::vector input(text.begin(), text.end());
        T ours{};
        if (!plyx::detail::short_number::read(input.data(), {before, input.size()}, ours)) continue;
        T expected{};
        const char* end = input.data() + input.size();
        const auto result = std::from_chars(input.data() + before, end, expected);
        CAPTURE(text.substr(before));
        REQUIRE((result.ec == std::errc() && result.ptr == end));
        REQUIRE(std::bit_cast<std::uint64_t>(ours) == std::bit_cast<std::uint64_t>(expected));
        ++count;
    }
    return count;
}

}  // namespace

TEST_CASE("a short number has the value that from_chars gives it") {
    CHECK(count_agreeing_with_from_chars<std::uint64_t>() > 10'000);
    CHECK(count_agreeing_with_from_chars<double>() > 10'000);
}
