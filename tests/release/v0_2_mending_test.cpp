// Repair with actions, edits, completion and trivia, as release 0.2 names them.
#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <string>
#include <vector>

TEST_CASE("a broken input gives a value, edits, completions and a tree with every byte") {
    plyx::Spec g;
    g.ignore(" ");
    g.token<int>("N", "[0-9]");
    g.invent("N", [] { return 7; });
    g.rule("pair : N N",
           [](int first, const plyx::Token& second) { return second.is_invented() ? first : 0; });
    const plyx::Parser<int> parser = g.build<int>({.cache = false});
    const plyx::Result<int> result = parser.try_parse("", {.repair = true});
    CHECK(result.value() == 7);
    const plyx::Edit edit = result.diagnostics().at(0).edits.at(0);
    CHECK(edit.span.size() == 0);
    CHECK(edit.text == "0 0");

    const plyx::Completion next = parser.complete("1 ", 2);
    CHECK(next.terminals == std::vector<std::string>{"N"});
    CHECK(next.span.begin == 2);
    CHECK(next.rules == std::vector<std::string>{"pair"});

    const plyx::Tree tree = g.build_tree({.cache = false, .trivia = true}).parse("1 2");
    CHECK(tree.at(1).is_trivia());
    CHECK(tree.at(1).parent() == tree.root());
}
