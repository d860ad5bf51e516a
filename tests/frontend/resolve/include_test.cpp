#include "support.hpp"

namespace plyx::test {
namespace {

Spec sum_spec() {
    Spec g;
    g.ignore(" ");
    g.token<int>("N", "[0-9]+");
    g.token("ignore_COMMENT", "#").discard();
    g.left("'+'");
    g.rule("line : expr ';'");
    g.rule("expr : expr '+' expr", [](int a, int b) { return a + b; });
    g.rule("expr : atom");
    g.rule("atom : N");
    return g;
}

Spec with_atom(const char* docstring, int (*action)(int)) {
    Spec g;
    g.include(sum_spec());
    g.extend("atom");
    g.rule(docstring, action);
    return g;
}

TEST_CASE("an included Spec brings its actions, and the includer's first rule is the start") {
    Spec g;
    g.token("W", "[a-z]+").keywords({{"twice", "TWICE"}});
    g.include(sum_spec());
    g.ignore("\t");
    g.rule("top : W? TWICE expr", [](Skip, Skip, int n) { return 2 * n; });
    g.action("atom : N", [](int n) { return n + 1; });
    const auto parser = g.build<int>();
    CHECK(parser.parse("twice\t1 + # 2") == 10);
    CHECK(parser.warnings().empty());
}

TEST_CASE("an includer with no rule of its own starts where its part does") {
    Spec g;
    g.include(sum_spec());
    CHECK(g.build<int>().parse("1 + 2;") == 3);
}

TEST_CASE("to define an included name again needs `extend`") {
    Spec g;
    g.include(sum_spec());
    g.rule("atom : '(' expr ')'");
    g.token<int>("N", "[A-F]+");
    const auto errors = errors_of([&] { g.build<int>(); });
    CHECK(errors.size() == 2);
    check_says(errors, "`%extend atom`");
    check_says(errors, "'N' is defined by an included grammar too");
    g.extend("atom N");
    CHECK(g.build<int>({.start = "expr"}).parse("(1 + 2) + 3") == 6);

    Spec outer;
    outer.include(g);
    outer.rule("atom : '?'");
    check_says(errors_of([&] { outer.build_tree(); }), "`%extend atom`");
}

TEST_CASE("a Spec that two parts include is there once") {
    Spec g;
    g.include(with_atom("atom : '-' atom", [](int n) { return -n; }));
    g.include(with_atom("atom : '*' atom", [](int n) { return 2 * n; }));
    g.start("line");
    CHECK(g.build<int>().parse("-1 + *-3;") == -7);
}

TEST_CASE("the includer's settings hold") {
    Spec g = spec_of("%match ordered\nt_A = 'a'\nt_AA = 'aa'");
    g.include(spec_of("%match longest\n%flags ignorecase"));
    CHECK(tokens_of(g.build_lexer(), "aA") == "A:a A:A");
}

TEST_CASE("a grammar that is only a text includes nothing") {
    check_says(refusal_of("%include 'other.plyx'\ns : 'a'"), "load it by its path");
}

}  // namespace
}  // namespace plyx::test
