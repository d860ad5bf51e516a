#include <algorithm>

#include "support.hpp"

namespace plyx::test {
namespace {

TEST_CASE("another tool's label is not taken silently for a piece of a pattern") {
    const auto warnings = warnings_of("t_NAME = '[a-z]+'\ncall : NAME '(' NAME close=')'");
    CHECK(places_of(warnings) == "2:22 piece");
    check_says(warnings, "`SYMBOL@close`");
    for (const char* rule : {"s : l=A r=A", "s : l = (A | A)", "s : A\n  | l=s"}) {
        CAPTURE(rule);
        check_says(refusal_of(std::string("t_A = 'a'\n") + rule), "write `SYMBOL@l`");
    }
    check_says(refusal_of("x = y\ns : 'a'"), "'y' has not been given a string above");
}

TEST_CASE("a piece that no pattern uses is a warning") {
    CHECK(places_of(warnings_of("s : 'f' '('\n  close=')'")) == "2:3 unused");
    CHECK(places_of(warnings_of("x = 'a'\nx = 'b'\nt_X = x\ns : X")) == "1:1 unused");
    CHECK(warnings_of("s : X ; x = 'a'\nt_X = x + 'b'").empty());
}

TEST_CASE("a CR ends a line of a grammar") {
    std::string file = "# words\nt_A = '''a\n?''' # one\ns : A 'b' # two\n  | 'c'\n";
    std::ranges::replace(file, '\n', '\r');
    CHECK(tree_of(file, "a\nb") == tree_of("t_A = 'a\\n?'\ns : A 'b'", "a\nb"));
    CHECK(places_of(refusal_of(file + "t : nothing")) == "6:5 undefined");
    CHECK(tree_of("\n\ns : 'a' # one\r 'b'\n", "ab") == "(s a b)");
    CHECK(tree_of("t_CR = '\r'\ns : CR 'a'\n", "\ra") == "(s \r a)");
    const Spec bison = Spec::load(Source("g.y", "%token A // one\r%token B\r%%\rs: A B;\r"));
    CHECK(bison.build_tree().rules().size() == 2);
}

TEST_CASE("a terminal that nothing makes is a warning") {
    CHECK(places_of(warnings_of("%tokens B ';'\nt_A = 'a'\ns : A B ';'")) ==
          "1:9 never-made, 1:11 never-made");
    CHECK(warnings_of("%tokens B C\nt_A = '.' -> type(B), keywords(C='c')\ns : B C").empty());
    CHECK(warnings_of("%tokens A\ns : A ';'").empty());
    Spec retyping = spec_of("%tokens B\nt_A = 'a'\ns : B");
    retyping.callback("A", [](Lexeme& t) { t.type("B"); });
    CHECK(retyping.build_tree().warnings().empty());
}

TEST_CASE("%allow silences a code, or its warnings about some symbols") {
    const std::string file = "t_A = 'a'\nt_B = 'b'\ns : 'c'\nt : 'c'\n";
    CHECK(places_of(warnings_of(file)) == "1:1 unused, 2:1 unused, 4:1 unreachable");
    CHECK(places_of(warnings_of(file + "%allow unused")) == "4:1 unreachable");
    CHECK(places_of(warnings_of(file + "%allow unused A %allow unreachable t")) == "2:1 unused");
    CHECK(places_of(warnings_of(file + "%allow unused t_B %allow unreachable")) == "1:1 unused");

    Spec g = spec_of("e : e '+' e | 'a'");
    CHECK(g.build_tree().warnings().size() == 1);
    g.allow("shift-reduce");
    CHECK(g.build_tree().warnings().empty());
}

TEST_CASE("%allow silences no error, and warns of a code that does not exist") {
    CHECK(places_of(refusal_of("%allow undefined\ns : t")) == "2:5 undefined");
    check_says(warnings_of("%allow shadowd\ns : 'a'"), "did you mean 'shadowed'?");
}

}  // namespace
}  // namespace plyx::test
