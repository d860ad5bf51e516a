#include <fmt/format.h>

#include <array>
#include <memory>
#include <random>
#include <stdexcept>

#include "support.hpp"

namespace plyx::test {
namespace {

const std::string arithmetic =
    "t_N = '[0-9]+'\n%left '+'\n%left '*'\n%inline op\nop : '+' | '*'\ne : e op e | N\n";

TEST_CASE("each operator of an inline rule brings its own precedence, and makes no node") {
    CHECK(warnings_of(arithmetic).empty());
    CHECK(tree_of(arithmetic, "1+2*3+4") == "(e (e 1 + (e 2 * 3)) + 4)");
    CHECK(shape_of(spec_of(arithmetic).build_tree({.raw_tree = true}).parse("1+2")) ==
          "(e (e 1) + (e 2))");

    Spec g = spec_of(arithmetic);
    g.tokens<int>("N");
    g.action("e : e op e",
             [](int a, std::string_view op, int b) { return op == "+" ? a + b : a * b; });
    CHECK(g.build<int>().parse("2+3*4") == 14);
}

TEST_CASE("a message shows the rule as it was written") {
    check_says(warnings_of("%inline op\nop : '+' | '*'\ne : e op e | 'a'"), "`e : e op e`");
}

TEST_CASE("an inline rule's action runs just before that of its user") {
    Spec g;
    std::string order;
    g.inline_rules("op");
    g.rule("s : x op x op", [&](Skip, char first, Skip, char second) { order += {first, second}; });
    g.rule("x : 'x'", [&] { order += 'x'; });
    g.rule("op : '+' | %empty", [&](Production& p) { return order += 'o', p.size() ? '+' : '_'; });
    g.build().parse("x+x");
    CHECK(order == "xxoo+_");
}

// Each action shows its span and its values, so the two grammars must agree on all of them.
Parser<std::string> nested_parser(const char* inlined) {
    using Text = std::unique_ptr<std::string>;
    const auto shown = [](Span span, const std::string& inner) {
        const std::string place = span.size() == 0 ? "" : std::to_string(span.begin);
        return std::make_unique<std::string>('<' + place + ':' + inner + '>');
    };
    Spec g;
    g.ignore(" ");
    g.token("W", "[ab]");
    g.rule("s : sign pair+ % ',' ['!' word]",
           [](Text sign, std::vector<Text> pairs, std::optional<Text> last) {
               for (const Text& pair : pairs) *sign += *pair;
               return *sign + (last ? **last : "");
           });
    g.rule("sign : '-'", [=](Span span) { return shown(span, "-"); });
    g.rule("sign :", [=](Span span) { return shown(span, ""); });
    g.rule("pair : '(' word ')' | word");
    g.rule("pair : '=' sign word W*", [=](Span span, Text a, Text b, std::vector<Token> rest) {
        return shown(span, *a + *b + std::to_string(rest.size()));
    });
    g.rule("word : W", [=](Span span, std::string text) { return shown(span, text); });
    if (*inlined != '\0') g.inline_rules(inlined);
    return g.build<std::string>();
}

TEST_CASE("inlining changes no value") {
    const auto plain = nested_parser("");
    std::mt19937 random(1);
    for (const char* inlined : {"sign", "pair", "word", "sign pair word"}) {
        const auto parser = nested_parser(inlined);
        int accepted = 0;
        for (int round = 0; round < 1000; ++round) {
            std::string text;
            for (auto count = random() % 6; count > 0; --count) {
                text +=
                    std::array{"a", "b", ",", "(a)", "= b", "=-a", "-", "!a", " "}[random() % 9];
            }
            CAPTURE(text);
            const auto result = parser.try_parse(text);
            const auto expected = plain.try_parse(text);
            REQUIRE(result.ok() == expected.ok());
            if (!result.ok()) continue;
            REQUIRE(result.value() == expected.value());
            ++accepted;
        }
        CHECK(accepted > 100);
    }
}

TEST_CASE("an inline rule's action may throw or fail, and each value is destroyed") {
    const auto token = std::make_shared<int>();
    bool throws = true;
    Spec g;
    g.inline_rules("bad");
    g.rule("s : held bad held", [](Skip, Skip, Skip) { FAIL("it ran after a failure"); });
    g.rule("held : 'x'", [&] { return std::shared_ptr(token); });
    g.rule("bad : held", [&](std::shared_ptr<int> held, Control& control) {
        if (throws) throw std::runtime_error("bad");
        control.fail("no");
        return held;
    });
    const auto parser = g.build();
    CHECK_THROWS_AS(parser.parse("xxx"), std::runtime_error);
    throws = false;
    CHECK(places_of(parser.try_parse("xxx").diagnostics()) == "1:2 user");
    CHECK(token.use_count() == 1);
}

TEST_CASE("a wrong inline rule has its place and its cure") {
    for (const char* file :
         {"%inline a\ns : a\na : 'x' a | 'y'", "%inline a b\ns : a\na : b* 'x'\nb : '(' a"}) {
        CAPTURE(file);
        const auto errors = refusal_of(file);
        CHECK(errors.size() == 1);
        check_says(errors, "is recursive");
        check_says(errors, "out of %inline");
    }
    CHECK(places_of(refusal_of("%inline a\n%keep a\ns : a\na : 'x'")) == "2:7 inline");
    CHECK(places_of(refusal_of("%inline a\ns : a\na : 'x' -> x")) == "3:12 inline");
    CHECK(places_of(refusal_of("%inline a\n%start a\ns : a\na : 'x'")) == "2:8 start");

    std::string doubling = "s : r0\nr60 : 'a'\n";
    for (int i = 0; i < 60; ++i) {
        doubling += fmt::format("%inline r{1}\nr{0} : r{1} r{1}\n", i, i + 1);
    }
    check_says(refusal_of(doubling), "past the limit");
}

TEST_CASE("inline rules that double at each step are refused even if they are empty") {
    std::string doubling = "s : 'a' r0\nr30 : %empty\n";
    for (int i = 0; i < 30; ++i)
        doubling += fmt::format("%inline r{0} r{1}\nr{0} : r{1} r{1}\n", i, i + 1);
    const auto errors = refusal_of(doubling);
    CHECK(errors.size() == 1);
    check_says(errors, "the inline rules expand past the limit");
}

}  // namespace
}  // namespace plyx::test
