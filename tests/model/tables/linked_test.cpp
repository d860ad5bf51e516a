// Generated tables of a Spec that was written in C++.
#include <doctest/doctest.h>

#include <optional>
#include <string>
#include <vector>

#include "languages.hpp"

namespace plyx::test {
namespace {

// It has warnings of the resolver, the lexer and the parser, and some name a second place.
Spec lists(const char* file = "lists.cpp", unsigned line = 10, int unit = 1) {
    const auto here = [&] { return detail::Here::current(file, ++line); };
    Spec g(here());
    g.flags("ascii", here());
    g.state("note", exclusive, here());
    g.ignore(" ", here());
    g.indent("NEWLINE INDENT DEDENT", here());
    g.tokens<int>("N", here());
    g.token("N", "[0-9]+", here());
    g.token("ZERO", "0", here());
    g.token(
         "W", "[a-c]+", [unit](Lexeme&) { return unit; }, here())
        .keywords({{"cab", "CAB"}});
    g.token("ignore_OPEN", "<", here()).push("note");
    g.token("note_ignore_TEXT", "[^>]*>", here()).pop();
    g.on_error([](Lexeme& t) { t.discard(); }, here());
    g.rule(
        "line : e NEWLINE", [](int e, Skip) { return e; }, here());
    g.rule("e : N | W | '(' e ')'", here());
    g.rule(
        "e : e '+' e", [](int a, int b) { return a + b; }, here());
    g.rule("e : '[' e* % ',' ']' ['!' N]", here());
    g.rule("unused : CAB", here());
    g.action(
        "e : '[' e* % ',' ']' ['!' N]",
        [](const std::vector<int>& all, std::optional<int> n) {
            return n.value_or(static_cast<int>(all.size()));
        },
        here());
    g.left("'*'", here());
    return g;
}

constexpr const char* list_text = "(1 + ab) <note> + [2, 3] ? + [] ! 10";

std::string linkable(const Spec& spec) {
    const auto built =
        build(detail::SpecData::of(spec), {detail::Goal::Kind::tables}, {.cache = false});
    return serialize(built->tables, built->key);
}

std::string places_of_rules(const ParserBase& parser) {
    std::string places;
    for (const RuleInfo& rule : parser.rules()) {
        places += rule.file + ':' + std::to_string(rule.line) + ' ' + rule.text + '\n';
    }
    return places;
}

TEST_CASE("the bytes hold no file, no line and no code") {
    CHECK(linkable(lists()) == linkable(lists("elsewhere/other.cpp", 500, 7)));
}

TEST_CASE("linked tables take their places and their code from the Spec that links them") {
    const std::string bytes = linkable(lists());
    const Tables tables(bytes);
    const Spec moved = lists("moved.cpp", 200, 100);
    CHECK(moved.build<int>({.tables = &tables}).parse(list_text) == 113);

    const Parser<Tree> linked = moved.build_tree({.tables = &tables});
    const Parser<Tree> built = moved.build_tree({.cache = false});
    CHECK(linked.origin() == Origin::linked);
    CHECK(linked.warnings().size() >= 4);
    CHECK(rendered_warnings(linked).find("(moved.cpp:207)") != std::string::npos);
    CHECK(rendered_warnings(linked) == rendered_warnings(built));
    CHECK(places_of_rules(linked) == places_of_rules(built));
    CHECK(detail::table_key(detail::CompiledGrammar::of(linked)->language) ==
          detail::CompiledGrammar::of(built)->key);
}

TEST_CASE("types are checked with linked tables as with any") {
    const std::string bytes = linkable(lists());
    const Tables tables(bytes);
    const auto complaint = [](const BuildOptions& options) {
        try {
            lists().build<std::string>(options);
        } catch (const GrammarError& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    CHECK(!complaint({.tables = &tables}).empty());
    CHECK(complaint({.tables = &tables}) == complaint({.cache = false}));
}

TEST_CASE("tables serve any Spec of their shape, and no other") {
    const std::string bytes = linkable(lists());
    const Tables tables(bytes);
    Spec same_shape = lists();
    same_shape.display("N", "a number");
    const Parser<int> parser = same_shape.build<int>({.tables = &tables});
    CHECK(parser.origin() == Origin::linked);
    CHECK(parser.try_parse("[] !").diagnostics().at(0).message.ends_with("a number"));

    Spec other_shape = lists();
    other_shape.left("'+'");
    CHECK(other_shape.build<int>({.tables = &tables, .cache = false}).origin() == Origin::built);
}

}  // namespace
}  // namespace plyx::test
