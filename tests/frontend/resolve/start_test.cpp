#include "support.hpp"

namespace plyx::test {
namespace {

Spec two_types() {
    Spec g;
    g.token<int>("N", "[0-9]");
    g.rule("line : sum ';'", [](int sum) { return "is " + std::to_string(sum); });
    g.rule("sum : sum '+' N", [](int a, int b) { return a + b; });
    g.rule("sum : N");
    return g;
}

TEST_CASE("start symbols may differ in type, with a parser for each") {
    Spec g = two_types();
    g.start("line sum");
    check_says(errors_of([&] { g.build<int>(); }), "`build<T>({.start = NAME})`");
    const auto sums = g.build<int>({.start = "sum"});
    CHECK(sums.parse("1+2") == 3);
    CHECK(sums.parse("1+2", {.start = "sum"}) == 3);
    CHECK(g.build<std::string>({.start = "line"}).parse("1+2;") == "is 3");
    check_says(errors_of([&] { sums.parse("1;", {.start = "line"}); }), "for 'sum' alone");
    check_says(errors_of([&] { g.build<int>({.start = "line"}); }), "start symbol 'line' is");
}

TEST_CASE("a build may start at any rule") {
    const auto sums = two_types().build<int>({.start = "sum"});
    CHECK(sums.parse("1+2") == 3);
    CHECK(sums.warnings().empty());
    CHECK(shape_of(two_types().build_tree({.start = "sum"}).parse("1+2")) == "(sum 1 + 2)");
    check_says(errors_of([] { two_types().build({.start = "summ"}); }), "did you mean 'sum'?");
}

}  // namespace
}  // namespace plyx::test
