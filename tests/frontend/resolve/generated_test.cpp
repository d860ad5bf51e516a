// A grammar that is composed of parts must fit the tables that were generated from it.
#include <optional>

#include "api/compiled_grammar.hpp"
#include "api/spec_data.hpp"
#include "support.hpp"

namespace plyx::test {
namespace {

Spec composed() {
    Spec part;
    part.token<int>("N", "[0-9]");
    part.left("'+'");
    part.left("'*'");
    part.inline_rules("op same");
    part.display("e", "a sum");
    part.rule("e : e@left op@op e@right -> binary",
              [](int a, bool adds, int b) { return adds ? a + b : a * b; });
    part.rule("e : same<N>  same<X> : X");
    part.rule("op : '+' | '*'", [](std::string_view op) { return op == "+"; });

    Spec g;
    g.include(part);
    g.start("line e");
    g.rule("line : 'a'? 'b'? 'c'? list<e>?@list 'd'?",
           [](std::optional<int> last) { return std::to_string(last.value_or(0)); });
    g.rule("list<X> : '[' (X+ % ',')@items ']'");
    g.action("list<e> : '[' (e+ % ',') ']'",
             [](const std::vector<int>& all) { return all.back(); });
    return g;
}

TEST_CASE("a composed Spec runs from its generated tables") {
    const Spec spec = composed();
    const detail::SpecData& data = detail::SpecData::of(spec);
    const auto built = build(data, {detail::Goal::Kind::tables}, {});
    const std::string bytes = serialize(built->tables, built->key);
    const Tables tables(bytes);

    const auto lines = composed().build<std::string>({.tables = &tables, .start = "line"});
    CHECK(lines.origin() == Origin::linked);
    CHECK(lines.parse("ac[1,2+3*4]d") == "14");
    CHECK(lines.try_parse("[1,]").diagnostics().at(0).message.ends_with("expected a sum"));
    const auto sums = composed().build<int>({.tables = &tables, .start = "e"});
    CHECK(sums.origin() == Origin::linked);
    CHECK(sums.parse("2*3+4") == 10);
    const auto trees = composed().build_tree({.tables = &tables});
    CHECK(trees.origin() == Origin::linked);
    CHECK(printed(trees.parse("b[1,2+3]")) == printed(spec.build_tree().parse("b[1,2+3]")));
}

TEST_CASE("types, callbacks and actions for a loaded grammar leave its tables fit") {
    Spec g = spec_of("t_W = '[a-z]+'\nt_N = '[0-9]+'\ns : W N");
    const detail::SpecData& data = detail::SpecData::of(g);
    const auto built = build(data, {detail::Goal::Kind::tables}, {});
    const std::string bytes = serialize(built->tables, built->key);
    const Tables tables(bytes);
    g.tokens<int>("N");
    g.callback("W", [](Lexeme& word) { return word.text().size(); });
    g.action("s : W N", [](std::size_t letters, int n) { return n * static_cast<int>(letters); });
    const auto parser = g.build<int>({.tables = &tables});
    CHECK(parser.origin() == Origin::linked);
    CHECK(parser.parse("ab21") == 42);
}

}  // namespace
}  // namespace plyx::test
