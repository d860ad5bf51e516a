// Past a size, the parser and its repair read the packed tables, and fill no dense ones.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "plyx/plyx.hpp"

namespace {

plyx::Parser<int> sums_with_keywords(int count) {
    plyx::Spec g;
    g.token<int>("N", R"(\d+)");
    g.ignore(" ");
    g.rule("sum : term");
    g.rule("sum : sum '+' term", [](int a, int b) { return a + b; });
    g.rule("term : N | '(' sum ')'");
    g.rule("term : '[' none ']'");
    g.rule("none :", [] { return 0; });
    for (int i = 0; i < count; ++i) g.rule(fmt::format("term : 'k{}'", i), [i] { return i; });
    return g.build<int>({.cache = false});
}

}  // namespace

TEST_CASE("a grammar with millions of table entries parses and repairs as a small one does") {
    for (const int count : {10, 1500}) {
        const plyx::Parser<int> parser = sums_with_keywords(count);
        CHECK(parser.parse("k7 + (30 + []) + k5") == 42);
        const auto broken = parser.try_parse("k7 + (30 + [] + k5", {.repair = true});
        REQUIRE(broken.diagnostics().size() == 1);
        CHECK(broken.diagnostics()[0].span.begin == 18);
        CHECK(broken.value() == 42);
    }
}
