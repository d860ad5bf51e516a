// `%override` and `g.override`.
#include "common/language.hpp"

namespace plyx::test {
namespace {

Spec sums() {
    Spec g;
    g.match(Match::longest);
    g.token<int>("NUMBER", "[0-9]+");
    g.token("WORD", "[a-z0-9]+", [](Lexeme& t) { return static_cast<int>(t.text().size()); });
    g.left("'+'");
    g.display("'+'", "a plus");
    g.rule("sum : sum '+' atom -> plus | atom");
    g.action("plus", [](int a, int b) { return a + b; });
    g.rule("atom : NUMBER | WORD");
    return g;
}

TEST_CASE("a rule replaces an included one, with its actions and what is said of its terminals") {
    Spec g;
    g.include(sums());
    g.override("sum");
    g.rule("sum : sum '-' atom -> plus | atom");
    g.action("plus", [](int a, int b) { return a - b; });
    const auto parser = g.build<int>();
    CHECK(parser.warnings().empty());
    CHECK(parser.parse("9-abc") == 6);
    CHECK(places_of(parser.try_parse("9+").diagnostics()) == "1:2 illegal");
}

TEST_CASE("a replacement takes the old rule's place, so the start and the order of tokens stay") {
    Spec g;
    g.include(sums());
    g.override("atom t_NUMBER");
    g.rule("atom : NUMBER | WORD | '(' sum ')'");
    g.token("NUMBER", "[0-9][0-9a-f]*",
            [](Lexeme& t) { return std::stoi(std::string(t.text()), nullptr, 16); });
    CHECK(g.build<int>().parse("(1f+ab)+1") == 34);
}

TEST_CASE("the last of several overrides holds, and can be extended") {
    const auto dialect = [](const Spec& base, const char* rule, int value) {
        Spec g;
        g.include(base);
        g.override("atom");
        g.rule(rule);
        g.action(rule, [value] { return value; });
        return g;
    };
    Spec g;
    g.include(dialect(dialect(sums(), "atom : '!'", 1), "atom : '?'", 2));
    g.extend("atom");
    g.start("sum");
    g.rule("atom : NUMBER | WORD");
    const auto parser = g.build<int>();
    CHECK(parser.parse("?+5") == 7);
    CHECK_FALSE(parser.try_parse("!").ok());
}

TEST_CASE("an override needs an old definition and a new one") {
    const auto errors_with = [](const char* name) {
        Spec g;
        g.include(sums());
        g.override(name);
        g.rule("own : sum");
        return errors_of([&] { g.build_tree(); });
    };
    check_says(errors_with("own"), "no included grammar defines it");
    check_says(errors_with("atom"), "no new definition");
}

}  // namespace
}  // namespace plyx::test
