#include <optional>

#include "support.hpp"

namespace plyx::test {
namespace {

TEST_CASE("two expansions that differ in labels are a conflict, and the earlier one wins") {
    const auto parser = spec_of("s : '[' 'x'?@low 'x'?@high ']'").build_tree();
    CHECK(parser.conflicts().size() == 1);
    CHECK(places_of(parser.warnings()) == "1:5 reduce-reduce");
    check_says(parser.warnings(), "with different labels");
    const Tree tree = parser.parse("[x]");
    CHECK(tree.root()[1].label() == "low");
}

TEST_CASE("labels make a conflict in a choice, a repetition, a template and an inline rule too") {
    for (const char* rules :
         {"s : ('x'@a | 'x'@b) '.'", "s : 'x'*@a 'x'*@b", "s : ('x'?@a 'x'?@b ';')+",
          "s : '!' ('x'? 'x'? ';')+ | '?' ('x'?@a 'x'?@b ';')+",
          "s : two<'x'> '.'\ntwo<X> : X?@a X?@b", "%inline i\ns : i '.'\ni : 'x'?@a 'x'?@b",
          "s : 'x'?@a 'b'? 'c'? 'd'? 'e'? 'x'? 'f'? '.'"}) {
        CAPTURE(rules);
        CHECK(!spec_of(rules).build_tree().conflicts().empty());
    }
}

TEST_CASE("expansions with the same labels are no conflict") {
    for (const char* rules :
         {"s : 'x'? 'x'? '.'@end", "s : 'x'?@a 'x'?@a", "t_N = 'n'\ns : (N?@a N?@b ';')+@all"}) {
        CAPTURE(rules);
        CHECK(warnings_of(rules).empty());
    }
}

TEST_CASE("under GLR, expansions that differ in labels are both readings") {
    const Tree tree =
        spec_of("%algorithm glr\ns : '[' 'x'?@low 'x'?@high ']'").build_tree().parse("[x]");
    REQUIRE(tree.root().is_ambiguous());
    CHECK(tree.root()[0][1].label() == "low");
    CHECK(tree.root()[1][1].label() == "high");
}

TEST_CASE("expansions that give an action different values are reported as a conflict") {
    using Number = std::optional<int>;
    const auto built_with = [](const char* rule, auto action) {
        Spec g;
        g.token<int>("N", "[0-9]");
        g.rule(rule, action);
        return g.build<int>();
    };
    const auto first = [](Number low, Number) { return low.value_or(0); };
    const auto parser = built_with("s : '[' N? N? ']'", first);
    CHECK(parser.warnings().at(0).code == "reduce-reduce");
    CHECK(parser.parse("[7]") == 7);
    CHECK(!built_with("s : N? N?", [](Production&) { return 0; }).warnings().empty());
    CHECK(!built_with("s : (N? N? ';')+", [](std::vector<std::tuple<Number, Number>>) { return 0; })
               .warnings()
               .empty());

    CHECK(built_with("s : N? ','? ','? '.' N?", first).warnings().empty());
    CHECK(built_with("s : N? N?", [](Skip, Skip) { return 0; }).warnings().empty());
}

}  // namespace
}  // namespace plyx::test
