#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "runtime/glr/support.hpp"

using namespace glr_test;

namespace {

const std::string sums = "e : e '+' e | N";

}  // namespace

TEST_CASE("a fork that later tokens settle leaves a plain tree") {
    const std::string rules = "s : a 'x' 'x' 'y' | b 'x' 'x' 'z'  a : N N  b : N N";
    CHECK(parsed(rules, "1 2 x x y") == "s(a(1 2) x x y)");
    CHECK(parsed(rules, "1 2 x x z") == "s(b(1 2) x x z)");
}

TEST_CASE("an ambiguity stays, with the longer left operand first") {
    CHECK(parsed(sums, "1+2+3") == "e{e(e(1 + 2) + 3) | e(1 + e(2 + 3))}");
}

TEST_CASE("hidden left and right recursion parse") {
    CHECK(parsed("s : o s 'b' | 'x'  o : %empty", "x b b") == "s(o() s(o() x b) b)");
    CHECK(parser_for("s : 'a' s o o | %empty  o : 'b' | %empty").parse("a a b").readings() == 4);
}

TEST_CASE("the production with the higher priority wins") {
    const std::string parts = " decl : N '*' N  product : N '*' N";
    CHECK(parsed("s : decl %priority 1 | product" + parts, "1*2") == "decl(1 * 2)");
    CHECK(parsed("s : decl %priority -1 | product" + parts, "1*2") == "product(1 * 2)");
    CHECK(parsed("s : decl | product" + parts, "1*2") == "s{decl(1 * 2) | product(1 * 2)}");
}

TEST_CASE("precedence settles the conflicts that it covers") {
    plyx::Spec spec;
    spec.algorithm(plyx::Algorithm::glr);
    spec.token("N", "[0-9]");
    spec.left("'*'");
    spec.rule("e : e '*' e | e '+' e | N");
    const auto parser = spec.build_tree({.cache = false});
    CHECK(sketch(parser.parse("1*2*3").root()) == "e(e(1 * 2) * 3)");
    CHECK(parser.parse("1+2+3").readings() == 2);
}

TEST_CASE("a callback chooses, declines, or is told of a wrong index") {
    const auto last = [](plyx::Tree::Node node) { return node.size() - 1; };
    CHECK(parsed(sums, "1+2+3+4", {.choose = last}) == "e(1 + e(2 + e(3 + 4)))");
    const auto decline = [](plyx::Tree::Node) { return std::nullopt; };
    CHECK(parser_for(sums).parse("1+2+3+4", {.choose = decline}).readings() == 5);
    const auto wrong = [](plyx::Tree::Node node) { return node.size(); };
    CHECK_THROWS_AS(parsed(sums, "1+2+3", {.choose = wrong}), std::out_of_range);
}

TEST_CASE("an error is at the furthest token, and names what any stack expected") {
    const auto parser = parser_for("s : a 'x' 'y' | b 'x' 'z' | c 'w'  a : N  b : N  c : N");
    const auto late = parser.try_parse("1 x w");
    REQUIRE(late.diagnostics().size() == 1);
    CHECK(late.diagnostics()[0].column == 5);
    CHECK(late.diagnostics()[0].message == "unexpected 'w', expected 'y' or 'z'");
    CHECK(parser.try_parse("1 y").diagnostics()[0].message ==
          "unexpected 'y', expected 'x' or 'w'");
    CHECK(parser.try_parse("1 x").incomplete());
}

TEST_CASE("error rules recover while there are several stacks") {
    const auto result =
        parser_for("l : s+  s : e ';' | error ';'  " + sums).try_parse("1+2+3+ + ; 4+5+6;");
    CHECK(result.diagnostics().size() == 1);
    CHECK(result.value().readings() == 2);
}

TEST_CASE("pushed tokens fork too") {
    auto parse = parser_for("s : a 'x' 'y' | b 'x' 'z'  a : N N  b : N N").start("12xz");
    parse.feed("N", {0, 1});
    parse.feed("N", {1, 2});
    parse.feed("'x'", {2, 3});
    CHECK(parse.expected() == std::vector<std::string>{"'y'", "'z'"});
    parse.feed("'z'", {3, 4});
    CHECK(sketch(parse.finish().value().root()) == "s(b(1 2) x z)");
}

TEST_CASE("a forest with exponentially many trees is built, but not printed") {
    const plyx::Tree forest = parser_for(sums).parse("1" + repeated("+1", 30));
    CHECK(forest.readings() == 3814986502092304.0);  // the 30th Catalan number
    // Alternatives share their nodes.
    std::vector<plyx::Tree::Node> distinct;
    forest.walk([&](plyx::Tree::Node node) {
        if (!node.is_ambiguous()) return true;
        const bool is_new =
            std::ranges::none_of(distinct, [&](plyx::Tree::Node old) { return old[0] == node[0]; });
        if (is_new) distinct.push_back(node);
        REQUIRE(distinct.size() < 31 * 31);
        return is_new;
    });
    std::ostringstream out;
    CHECK_THROWS_WITH_AS(forest.print(out), doctest::Contains("too ambiguous"), plyx::ParseError);
    CHECK(out.str().empty());
}

TEST_CASE("the limit on steps stops cubic work, and never linear work") {
    const auto result =
        parser_for(sums).try_parse("1" + repeated("+1", 99), {.max_glr_steps = 5000});
    REQUIRE(result.diagnostics().size() == 1);
    CHECK(result.diagnostics()[0].code == "limit");

    const std::size_t count = 50'000;
    const auto forks_in_each_item = parser_for("l : l s | s  s : e ';'  " + sums);
    const plyx::Tree list =
        forks_in_each_item.parse(repeated("1+2+3;", count), {.max_glr_steps = 5000});
    CHECK(list.root().size() == count);

    const auto forks_throughout =
        parser_for("s : a l 'y' | b l 'z'  a : 'x'  b : 'x'  l : N l | N");
    CHECK(forks_throughout.parse("x" + repeated(" 1", count) + " z").root()[1].size() == count);
}

TEST_CASE("a fork that stays open takes little memory for each reduction, up to a limit") {
    const auto parser = parser_for(
        "top : x l 'y' | w l 'z'  x : '<'  w : '<'  l : l st | st  st : e ';'"
        "  e : e '+' t | t  t : t '*' u | u  u : '-' u | v  v : v '!' | p  p : N | '(' e ')'");
    // Each statement has 4 tokens and 12 reductions, so 300 MB would hold 2 MB of them twice over.
    const std::size_t count = 10'000;
    const std::string text = '<' + repeated("1+2;", count) + 'z';
    CHECK(parser.parse(text, {.max_glr_memory = 300 * count}).root()[1].size() == count);

    const auto result = parser.try_parse(text, {.max_glr_memory = 100'000});
    REQUIRE(result.diagnostics().size() == 1);
    CHECK(result.diagnostics()[0].code == "limit");
    CHECK(result.diagnostics()[0].message.find("max_glr_memory") != std::string::npos);
}

TEST_CASE("forks that close give their memory back") {
    const auto parser = parser_for("l : l s | s  s : e ';'  " + sums);
    CHECK(parser.try_parse(repeated("1+2+3;", 1000), {.max_glr_memory = 2000}).ok());
}
