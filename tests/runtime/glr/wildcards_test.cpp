// `.`, `~X` and `$eof`, under each algorithm.
#include <doctest/doctest.h>

#include "runtime/glr/support.hpp"

namespace glr_test {
namespace {

using plyx::Algorithm;

TEST_CASE("a wildcard takes one terminal, even one that is first used after it") {
    for (const Algorithm algorithm : {Algorithm::lalr, Algorithm::ielr, Algorithm::glr}) {
        const auto parser =
            parser_for("s : . ~(N | '+')* ~'-' | '-' '*' '+' '+'", false, algorithm);
        CHECK(sketch(parser.parse("1 - * +").root()) == "s(1 - * +)");
        CHECK_FALSE(parser.try_parse("1 2 3").ok());
        CHECK_FALSE(parser.try_parse("1 -").ok());
        CHECK_FALSE(parser.try_parse("1").ok());
    }
}

TEST_CASE("a template can exclude its parameter") {
    const auto parser = parser_for("s : upto<';'> upto<N> \n upto<X> : ~X* X");
    CHECK(sketch(parser.parse("1 2 ; ; 3").root()) == "s(upto(1 2 ;) upto(; 3))");
}

TEST_CASE("only a terminal can be excluded") {
    CHECK_THROWS_WITH(parser_for("s : ~t \n t : N"), doctest::Contains("`~` takes terminals"));
    CHECK_THROWS_WITH(parser_for("s : ~N"), doctest::Contains("no terminal to match"));
}

TEST_CASE("$eof matches only at the end of the input, and adds no conflict") {
    for (const Algorithm algorithm : {Algorithm::lalr, Algorithm::ielr, Algorithm::glr}) {
        const auto parser =
            parser_for("s : line* \n line : e (';' | $eof) | '!' $eof $eof \n e : '-'? N | e '-' N",
                       false, algorithm);
        CHECK(parser.conflicts().empty());
        CHECK(sketch(parser.parse("1; 2-3").root()) == "s(line(1 ;) e(2 - 3))");
        CHECK(parser.try_parse("1; !").ok());
        CHECK_FALSE(parser.try_parse("1 2;").ok());
        CHECK_FALSE(parser.try_parse("! 1;").ok());
    }
}

TEST_CASE("an action gets no argument for $eof") {
    plyx::Spec spec;
    spec.token<int>("N", "[0-9]+");
    spec.rule("s : N (';' | $eof)", [](int number) { return number + 1; });
    spec.rule("s : '-' N $eof");
    const auto parser = spec.build<int>({.cache = false});
    CHECK(parser.parse("4") == 5);
    CHECK(parser.parse("-4") == 4);
}

}  // namespace
}  // namespace glr_test
