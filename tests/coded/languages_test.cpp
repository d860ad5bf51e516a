#include <doctest/doctest.h>

#include "coded/languages.hpp"
#include "plyx/detail/skip.hpp"

namespace coded_test {
namespace {

TEST_CASE("values, spans, tokens and errors are the same on every path") {
    std::mt19937 random(3);
    for (std::size_t number = 0; number < language_count; ++number) {
        CAPTURE(number);
        for (std::size_t round = 0; round < 42; ++round) {
            // The last two are long enough for the lanes.
            const std::size_t size = round < 40 ? round * 3 : 16'000;
            const std::string text = random_text(random, size, round % 2 == 0 ? 3 : 60);
            CAPTURE(text.substr(0, 200));
            REQUIRE(compare_paths(number, text) == "");
        }
    }
}

TEST_CASE("the random texts reach the actions, and not only the errors") {
    std::mt19937 random(3);
    const auto parser = language_spec(0).build<std::string>({.cache = false});
    const auto result = parser.try_parse(random_text(random, 2000, 1000) + ";;");
    REQUIRE(result.has_value());
    for (const char* part : {"NAMEab", "`é", "lost", "?", "a é;"}) {
        CHECK_MESSAGE(result.value().find(part) != std::string::npos, part);
    }
}

TEST_CASE("the vector instruction and its portable twin count the same lanes") {
    for (unsigned bits = 0; bits < 1U << 16; ++bits) {
        plyx::detail::SignedBytes lanes{};
        for (int lane = 0; lane < 16; ++lane) lanes[lane] = (bits >> lane & 1) != 0 ? -1 : 0;
        const auto expected = static_cast<unsigned>(std::countr_one(bits));
        REQUIRE(plyx::detail::count_leading(lanes) == expected);
        REQUIRE(plyx::detail::count_leading_portably(lanes) == expected);
    }
}

}  // namespace
}  // namespace coded_test
