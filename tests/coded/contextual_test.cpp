// Generated code must stop for a rival just where the loop over the tables does.
#include <doctest/doctest.h>

#include "api/built.hpp"
#include "coded/contextual.hpp"

namespace coded_test {
namespace {

TEST_CASE("generated code chooses the same tokens under %contextual") {
    using namespace contextual_test;
    std::mt19937 random(2);
    std::size_t index = 0;
    for (const Language& language : languages(contextual_count)) {
        const auto looping = try_parser(language).value();
        const auto coded = try_parser(language, contextual_tables()[index++]).value();
        REQUIRE((plyx::detail::Built::of(coded)->program->coded() != nullptr));
        for (std::size_t round = 0; round < 60; ++round) {
            const std::string text = random_text(looping, random);
            INFO(language.productions, text);
            REQUIRE(outcome_of(coded.try_parse(text)) == outcome_of(looping.try_parse(text)));
        }
    }
}

}  // namespace
}  // namespace coded_test
