// `%prefer first`. The oracle tests compare it with ANTLR on seeded grammars too.
#include <doctest/doctest.h>

#include "runtime/glr/support.hpp"

namespace glr_test {
namespace {

plyx::Spec preferring_first(const std::string& rules) {
    plyx::Spec spec;
    spec.prefer("first");
    spec.ignore(" ");
    spec.token("N", "[0-9]+");
    spec.rule(rules);
    return spec;
}

std::string first_reading(const std::string& rules, const std::string& text) {
    return sketch(preferring_first(rules).build_tree({.cache = false}).parse(text).root());
}

TEST_CASE("the earlier alternative wins, even where a later one takes more") {
    CHECK(first_reading("s : a N* \n a : '+' '+' | '+' '+' N", "++1") == "s(a(+ +) 1)");
    CHECK(first_reading("s : a N* \n a : '+' '+' N | '+' '+'", "++1") == "a(+ + 1)");
}

TEST_CASE("an earlier alternative loses if the rest of the input does not parse after it") {
    CHECK(first_reading("s : a N \n a : '+' '+' N | '+' '+'", "++1") == "s(a(+ +) 1)");
}

TEST_CASE("options and repetitions take what they can, and lazy ones what they must") {
    const std::string rest = "\n b : '-'? N*";
    CHECK(first_reading("s : '+' N* b" + rest, "+1 2") == "s(+ 1 2 b())");
    CHECK(first_reading("s : '+' N* %lazy b" + rest, "+1 2") == "s(+ b(1 2))");
    CHECK(first_reading("s : '+' N+ %lazy b" + rest, "+1 2 3") == "s(+ 1 b(2 3))");
    CHECK(first_reading("s : '+' N? %lazy b" + rest, "+1 2") == "s(+ b(1 2))");
    CHECK(first_reading("s : '+' N* %lazy b" + rest, "+1 - 2") == "s(+ 1 b(- 2))");
    CHECK(first_reading("s : 'if' s ['else' s] | N", "if if 1 else 2") == "s(if s(if 1 else 2))");
}

TEST_CASE("the order of a rule's alternatives is its precedence, and needs no fork") {
    const std::string rules =
        "e : e '^' e %assoc right | e '!' | '-' e | e '*' e | e '-' e | '#' e | N";
    CHECK(preferring_first(rules).build_tree({.cache = false}).conflicts().empty());
    CHECK(first_reading(rules, "1-2-3*4") == "e(e(1 - 2) - e(3 * 4))");
    CHECK(first_reading(rules, "1^2^3") == "e(1 ^ e(2 ^ 3))");
    CHECK(first_reading(rules, "-1!*2") == "e(e(- e(1 !)) * 2)");
    CHECK(first_reading(rules, "1*#2-3") == "e(1 * e(# e(2 - 3)))");
}

TEST_CASE("local precedence keeps a text in which another rule needs the operator's token") {
    const std::string rules = "s : e | e '*' '*' \n e : e '*' e | e '+' e | N";
    CHECK(first_reading(rules, "1+2**") == "s(e(1 + 2) * *)");
    CHECK(first_reading(rules, "1+2*3+4") == "e(e(1 + e(2 * 3)) + 4)");
}

TEST_CASE("an alternative that is folded into tails prefers its earlier options") {
    const std::string rules =
        "s : '+' a? '1'? '2'? '3'? '4'? b? \n a : 'x' 'y' \n b : 'x' 'y' | '4' 'x' 'y'";
    CHECK(first_reading(rules, "+xy") == "s(+ a(x y))");
    CHECK(first_reading(rules, "+4xy") == "s(+ 4 b(x y))");
}

TEST_CASE("actions get the first reading") {
    plyx::Spec spec;
    spec.prefer("first");
    spec.token<int>("N", "[0-9]+");
    spec.rule("s : e | e '-' '-'");
    spec.rule("e : e '*' e", [](int a, int b) { return a * b; });
    spec.rule("e : e '-' e", [](int a, int b) { return a - b; });
    spec.rule("e : N");
    CHECK(spec.build<int>({.cache = false}).parse("20-2*3-4--") == 10);
}

TEST_CASE("a long ambiguous list is settled within the default limits") {
    const auto parser = preferring_first("s : a+ \n a : N N | N").build_tree({.cache = false});
    const plyx::Tree tree = parser.parse(repeated("1 ", 20'001));
    CHECK(tree.root().children().size() == 10'001);
    CHECK(sketch(tree.root()[0]) == "a(1 1)");
}

TEST_CASE("%lazy and %assoc are errors without %prefer first, as is another algorithm with it") {
    CHECK_THROWS_WITH(parser_for("s : N* %lazy"), doctest::Contains("%lazy needs"));
    CHECK_THROWS_WITH(parser_for("e : e '^' e %assoc right | N"),
                      doctest::Contains("%assoc needs"));
    plyx::Spec spec = preferring_first("s : N");
    spec.algorithm(plyx::Algorithm::lalr);
    CHECK_THROWS_WITH(spec.build_tree(), doctest::Contains("needs the algorithm glr"));
}

}  // namespace
}  // namespace glr_test
