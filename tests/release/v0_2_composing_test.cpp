// Grammars that compose, as release 0.2 names and writes them.
#include <doctest/doctest.h>

#include <optional>
#include <plyx/plyx.hpp>
#include <sstream>
#include <string>
#include <string_view>

#include "support/paths.hpp"

TEST_CASE("a file with includes, templates, inline rules and labels gives the same tree") {
    const auto path = plyx::test::source_path("tests/fixtures/0.2/composed/calls.plyx");
    const auto parser = plyx::Spec::load(path.string()).build_tree();
    CHECK(parser.warnings().empty());
    const plyx::Tree tree = parser.parse("f(1 + 2, a); #t");
    const plyx::Tree::Node call = tree.root()[0];
    CHECK(call.symbol() == "call");
    const std::optional<plyx::Tree::Node> arguments = call.field("args");
    CHECK(arguments.value().symbol() == "commas");
    CHECK(arguments.value().label() == "args");
    const plyx::Tree::Fields operators = arguments.value()[0].fields("operator");
    CHECK((!operators.empty() && operators.size() == 1 && operators[0] == *operators.begin()));
    std::ostringstream json;
    tree.print(json, plyx::Tree::Format::json);
    CHECK(json.str().find(R"("field":"callee")") != std::string::npos);
    CHECK(parser.try_parse(";").diagnostics().at(0).message.ends_with("expected an expression"));
}

TEST_CASE("the members of Spec that compose") {
    plyx::Spec part = plyx::Spec::load(plyx::Source("part.plyx", "t_N = '[0-9]'\natom : N"));
    part.callback("N", [](plyx::Lexeme& token) { return token.text()[0] - '0'; });
    plyx::Spec g;
    g.include(part);
    g.extend("atom");
    g.inline_rules("sign");
    g.allow("unreachable spare");
    g.display("atom", "a number");
    g.rule("line : atom ';'", [](int number) { return std::to_string(number); });
    g.rule("atom : sign atom", [](std::string_view sign, int n) { return sign == "-" ? -n : n; });
    g.rule("sign : '+' | '-'  spare : sign");
    const plyx::Parser<int> atoms = g.build<int>({.start = "atom"});
    CHECK(atoms.parse("-7") == -7);
    CHECK(atoms.warnings().empty());
    CHECK(g.build<std::string>().parse("+7;") == "7");
}
