#include <memory>

#include "runtime/conditions/support.hpp"

namespace plyx::test {
namespace {

const std::string comparisons = R"(
    all : (test ';')*
    test : N '==' N | N '=' N -> fail('write == to compare')
)";

TEST_CASE("an alternative that fails reports its message at its text") {
    const auto result = parser_of(comparisons).try_parse("a == b; c = d;");
    REQUIRE(result.diagnostics().size() == 1);
    CHECK(result.diagnostics()[0].message == "write == to compare");
    CHECK(result.diagnostics()[0].span == Span{8, 13});
    CHECK_FALSE(result.has_value());
}

TEST_CASE("no message, completion or repair leads into an alternative that fails") {
    const auto parser = parser_of(comparisons);
    CHECK(outcome(parser, "a b") == "unexpected N 'b', expected '=='");
    CHECK(parser.complete("a ", 2).terminals == std::vector<std::string>{"'=='"});
    const auto repaired = parser.try_parse("a b; c = d; e == f;", {.repair = true});
    CHECK(places_of(repaired.diagnostics()) == "1:3 syntax, 1:6 user");
    CHECK(shape_of(repaired.value()).ends_with("(test e == f) ;)"));
}

TEST_CASE("an alternative that fails needs no action, and its values are destroyed") {
    auto counted = std::make_shared<int>(7);
    Spec g;
    g.rule("all : value | value value -> fail('too many') | error '.' -> fail('lost')");
    g.rule("value : 'x'", [&] { return counted; });
    const auto parser = g.build<std::shared_ptr<int>>();
    CHECK(*parser.parse("x") == 7);
    CHECK(parser.try_parse("xx").diagnostics().front().message == "too many");
    CHECK(counted.use_count() == 1);
}

TEST_CASE("under GLR an alternative that fails loses to any other reading") {
    const auto parser = parser_of(R"(
        %algorithm glr
        s : bad '.' '?' | bad '.' '!' | good '.' '!' | bad ',' | good ',' ','
        bad : N N -> fail('two names') | '-' N -> fail('a sign')
        good : N N
    )");
    CHECK(outcome(parser, "a b . !") == "(s (good a b) . !)");
    CHECK(outcome(parser, "- b . !") == "a sign");
    const auto both =
        parser_of("%algorithm glr\ns : a '.' | b '.'\na : N -> fail('no')\nb : N -> fail('no')");
    CHECK(places_of(both.try_parse("x.").diagnostics()) == "1:1 user");
    CHECK(outcome(both, "x.") == "no");
}

TEST_CASE("a rule may still be named fail, and a message must end its alternative") {
    CHECK(outcome(parser_of("s : N -> fail"), "a") == "(fail a)");
    check_says(build_errors("s : N -> fail('no') N"), "must end its alternative");
    check_says(build_errors("s : N -> fail('')"), "the message cannot be empty");
}

}  // namespace
}  // namespace plyx::test
