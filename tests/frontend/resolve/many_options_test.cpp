#include <memory>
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

TEST_CASE("an alternative with few options expands in place") {
    CHECK(spec_of("h : 'X'" + options(4)).build_tree().rules().size() == 1 + 16);
}

TEST_CASE("fifty rules with ten options each build in few states") {
    std::string file = "s : r0";
    for (int i = 1; i < 50; ++i) file += " | r" + std::to_string(i);
    for (int i = 0; i < 50; ++i)
        file +=
            "\nr" + std::to_string(i) + " : 'K" + std::to_string(i) + '\'' + options(10) + " ';'";
    const auto parser = spec_of(file).build_tree();
    CHECK(parser.warnings().empty());
    CHECK(parser.states().size() < 2'500);
}

// Items in parentheses expand in place, which makes a reference for the folded ones.
void check_folding_changes_nothing(const std::string& before, const std::string& items,
                                   const std::vector<std::string>& inputs) {
    CAPTURE(before + items);
    const auto folded = spec_of(before + items).build_tree({.cache = false});
    const auto in_place = spec_of(before + '(' + items + ')').build_tree({.cache = false});
    REQUIRE(folded.conflicts().empty() == in_place.conflicts().empty());
    REQUIRE(folded.conflicts().size() <= in_place.conflicts().size());
    for (const std::string& input : inputs) {
        CAPTURE(input);
        const auto expected = in_place.try_parse(input);
        const auto result = folded.try_parse(input);
        REQUIRE(places_of(result.diagnostics()) == places_of(expected.diagnostics()));
        if (expected.ok()) REQUIRE(printed(result.value()) == printed(expected.value()));
    }
}

TEST_CASE("folding keeps precedence, lists, inline rules and repeated spellings") {
    const std::string sums = "%left '+'\n%left '-'\ns : e\nt : e\ne : 'X' | e '+' e | ";
    check_folding_changes_nothing(sums, "'-'" + options(5) + " t?", {"-X+X", "-+X", "-aX+X"});
    check_folding_changes_nothing("l : '.' | ", "'X'" + options(5) + " l", {"XaXbX."});
    check_folding_changes_nothing("l : '.' | ", "l 'X'" + options(5), {".XaXbX"});
    check_folding_changes_nothing("%left 'e'\nl : '.' | ", "l 'X'" + options(5), {".XaXeX"});
    check_folding_changes_nothing("s : ", "'X'" + options(5) + " 'a'? 'b'?", {"Xa", "Xaba"});
    check_folding_changes_nothing(
        "%inline o\ns : o 'Y' | 'X' 'a' 'b' 'Y' 'Z'\no : ", "'X'" + options(6), {"XabY", "XabYZ"});
}

TEST_CASE("folding adds no conflict where LALR would merge the states of two tails") {
    const std::string before = "s : 'A' h 'P' | 'A' 'X' k 'Q' | 'B' h 'Q' | 'B' 'Y' k 'P'\nk : ";
    const std::string h = "h : ('X' | 'Y')" + options(5);
    REQUIRE(spec_of(before + '(' + options(5) + ")\n" + h).build_tree().conflicts().empty());
    const auto parser = spec_of(before + options(5) + '\n' + h).build_tree();
    CHECK(parser.conflicts().empty());
    CHECK(shape_of(parser.parse("AXbdQ")) == "(s A X (k b d) Q)");
    CHECK(shape_of(parser.parse("BXbdQ")) == "(s B (h X b d) Q)");
}

TEST_CASE("on seeded grammars, folding adds no conflict and changes no tree") {
    const std::vector<std::string> items{"'a'?", "'b'?", "'c'?",      "'d'?", "['e' 'a']", "n?",
                                         "'+'?", "'f'",  "('a' | m)", "m?",   "'g'*"};
    std::mt19937 random(35);
    const auto some_items = [&] {
        std::string text;
        for (int i = 0; i < 6; ++i) text += ' ' + items[random() % items.size()];
        return text;
    };
    for (int round = 0; round < 25; ++round) {
        std::vector<std::string> inputs(12, "X");
        for (std::string& input : inputs) {
            for (auto size = random() % 5; size > 0; --size) input += "abcdefgNM+"[random() % 10];
        }
        const std::string before = "%left '+' 'f'\ns : h | s '+' h\nn : 'N'\nm : 'M'\nh : ";
        check_folding_changes_nothing(before, "'X'" + some_items(), inputs);
    }
}

TEST_CASE("a folded alternative with no action passes on its symbol") {
    Spec g;
    g.token<int>("N", "[0-9]");
    g.rule("s : inner", [](Production& p) { return p[1].take<int>(); });
    g.rule("inner :" + options(6) + " N");
    CHECK(g.build<int>().parse("bf7") == 7);
}

TEST_CASE("an action takes plain values from a tail, by value and by reference") {
    Spec g;
    g.token<int>("N", "[0-9]");
    g.rule("box : '#' N", [](int n) { return std::make_unique<int>(n); });
    g.rule("s : N" + options(5) + " N box",
           [](int a, int b, std::unique_ptr<int>& c) { return a * 100 + b * 10 + *c; });
    CHECK(g.build<int>({.start = "s"}).parse("1bd2#3") == 123);
}

TEST_CASE("an absent option lies at the end of the symbol before it, also in a tail") {
    Spec g;
    g.ignore(" ");
    g.rule("s : 'X'" + options(5),
           [](Skip, Skip, Located<Skip> b, Skip, Skip, Skip) { return b.span; });
    CHECK(g.build<Span>().parse("X a   d") == Span{3, 3});
}

TEST_CASE("messages and %allow know a folded alternative by its own rule") {
    const std::string file = "s : h 'e'?\nh : 'X'" + options(5);
    check_says(warnings_of(file), "does not reduce `h : 'X' ['a']");
    CHECK(warnings_of("%allow shift-reduce h\n" + file).empty());
}

TEST_CASE("a %expect that counts the conflicts of the unfolded rules only warns") {
    const std::string rules = "s : h 'e'?\nh : 'X'" + options(5);
    CHECK(places_of(warnings_of("%expect 16\n" + rules)).starts_with("1:9 expect"));
    CHECK(places_of(refusal_of("%expect 0\n" + rules)) == "1:9 expect");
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
