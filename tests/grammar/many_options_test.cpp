#include <random>

#include "support.hpp"

namespace plyx::test {
namespace {

std::string options(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += std::string(" ['") + char('a' + i) + "']";
    return text;
}

TEST_CASE("twenty options build in few states, with no conflict") {
    const auto parser =
        spec_of("s : h ';' | 'X' 'a' '.'\nh : 'X'" + options(20) + " | 'X'" + options(20) + " '!'")
            .build_tree();
    CHECK(parser.warnings().empty());
    CHECK(parser.states().size() < 150);
    CHECK(shape_of(parser.parse("Xadt;")) == "(s (h X a d t) ;)");
    CHECK(shape_of(parser.parse("Xs!;")) == "(s (h X s !) ;)");
    CHECK(!parser.try_parse("Xda;").ok());
}

TEST_CASE("an alternative within the limit expands in place") {
    CHECK(spec_of("h : 'X'" + options(10)).build_tree().rules().size() == 1 + 1024);
}

TEST_CASE("a group may have any number of choices") {
    std::string file = "s : '('? ('k'";
    for (int i = 0; i < 1100; ++i) file += " | 'k" + std::to_string(i) + '\'';
    CHECK(tree_of(file + ") ')'?", "(k1099") == "(s ( k1099)");
}

TEST_CASE("folded options keep their %prec") {
    const std::string file =
        "%left '+'\n%left HIGH\ne : e '+' e | 'X' | '-'" + options(12) + " e %prec HIGH";
    CHECK(warnings_of(file).empty());
    CHECK(tree_of(file, "-acX+X") == "(e (e - a c X) + X)");
}

TEST_CASE("folding changes no value, label or error") {
    Spec g;
    g.token("W", "[ab]");
    g.token<int>("N", "[0-9]");
    g.inline_rules("mark");
    g.rule("mark : '!' | '?'", [](Token token) { return token.text()[0]; });
    using Pair = std::tuple<std::optional<int>, std::optional<char>>;
    g.rule("s : W?@w '(' N*@n ['=' W]@v ('<' N?@k mark? '>')+ % (','?) '.'? N?@last ')'",
           [](std::optional<std::string> w, std::vector<int> n, Located<std::optional<Token>> v,
              std::vector<Pair> pairs, std::optional<Token> dot, Skip) {
               std::string text = w.value_or("-") + std::to_string(n.size()) + (dot ? "." : "");
               if (v.value) text += std::to_string(v.span.begin) + std::string(v.value->text());
               for (const auto& [key, mark] : pairs)
                   text += std::to_string(key.value_or(-1)) + mark.value_or('_');
               return text;
           });
    const BuildOptions folding{.limits = {.expansions = 6}};
    const auto values = g.build<std::string>();
    const auto folded_values = g.build<std::string>(folding);
    const auto trees = g.build_tree();
    const auto folded_trees = g.build_tree(folding);
    REQUIRE(folded_trees.rules().size() < trees.rules().size());

    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < 400; ++round) {
        std::string text;
        for (const char* part :
             {"a", "(", "1", "2", "=b", "<3!>", ",", "<>", "<?>", ".", "4", ")"}) {
            if (random() % (*part == '(' || *part == ')' ? 10 : 2) != 0) text += part;
        }
        CAPTURE(text);
        const auto expected = values.try_parse(text);
        const auto result = folded_values.try_parse(text);
        REQUIRE(places_of(result.diagnostics()) == places_of(expected.diagnostics()));
        if (!expected.ok()) continue;
        ++accepted;
        REQUIRE(result.value() == expected.value());
        REQUIRE(printed(folded_trees.parse(text)) == printed(trees.parse(text)));
    }
    CHECK(accepted > 150);
}

}  // namespace
}  // namespace plyx::test
