// The rarer mistakes, each with its message.
#include <plyx/report.hpp>

#include "common/language.hpp"

namespace plyx::test {
namespace {

TEST_CASE("each mistake in a grammar file has its message") {
    for (const auto& [file, message] : std::vector<std::pair<std::string, const char*>>{
             {"%state ANY exclusive", "is taken"},
             {"%flags loud", "there is no flag 'loud'"},
             {"t_A = 'a' -> type(error)", "only the parser makes"},
             {"t_error = 'a'", "t_error is `on_error`"},
             {"t_ignore = ' ' -> emit", "have no callback or action"},
             {"t_raw_ignore = ' '", "no lexer state 'raw'"},
             {"t_raw_ignore_A = ' '", "no lexer state 'raw'"},
             {"piece = 'a' -> emit", "name it t_piece"},
             {"%display B 'a b'", "never defined"},
             {"%reserved end  t : 'end'", "with its quotes: 'end'"},
             {"%keep A  t_A = 'a'", "is a terminal, not a rule"},
             {"%left 'a'  %right 'a'", "has a precedence already"},
             {"%indent A B", "%indent takes"},
             {"%expect 99999999999", "below 2^31"},
             {"t : 'a'*****", "too many of"},
             {"t : ('a' %prec 'a')", "move it out of the group"},
             {R"(t_A = '\ud800')", "a surrogate is no character"},
             {R"(%flags bytes  t_A = r'\N{DIGIT ONE}')", "write each byte"}}) {
        CAPTURE(file);
        check_says(errors_of([text = file] { spec_of(text + "\ns : 'a'").build_tree(); }), message);
    }
    check_says(errors_of([] { Spec::load(Source("a.y", "%token 3\n%%\ns:;")); }),
               "name of a token");
}

// Changes a small language, builds it and runs it.
std::vector<Diagnostic> errors_with(void (*change)(Spec&), const Options& options = {}) {
    return errors_of([&] {
        Spec g;
        g.token<int>("N", R"(\d+)");
        g.rule("s : N");
        change(g);
        g.build<int>().parse("a", options);
    });
}

TEST_CASE("each mistake in the use of a Spec has its message") {
    check_says(errors_with([](Spec& g) { g.token("a b", "a"); }), "a token's name is made of");
    check_says(errors_with([](Spec& g) { g.left("+"); }), "such as '+'");
    check_says(errors_with([](Spec&) {}, {.start = "t"}), "is not a start symbol");
    check_says(errors_with([](Spec& g) {
                   for (int i = 0; i < 2; ++i) g.action("s : N", [](int n) { return n; });
               }),
               "has an action already");
    check_says(errors_with([](Spec& g) {
                   g.rule("s : 'a'", [](Context<int>) { return 1; });
                   g.rule("s : 'b'", [](Context<long>) { return 1; });
               }),
               "a language has one");
    check_says(errors_with([](Spec& g) {
                   g.rule("s : 'a'", [](Context<std::reference_wrapper<int>>) { return 1; });
               }),
               "no default constructor");
}

TEST_CASE("a wrong type is told what the symbol is") {
    check_says(errors_with([](Spec& g) { g.rule("s : 'a' N?", [](int n) { return n; }); }),
               "a std::optional");
    check_says(errors_with([](Spec& g) { g.rule("s : 'a' (N N)", [](int n) { return n; }); }),
               "a std::tuple of 2");
    check_says(errors_with([](Spec& g) { g.rule("s : 'a' N", [](long) { return 1; }); }),
               "int or plyx::Token by its token rule");
    check_says(errors_with([](Spec& g) { g.rule("s : 'a' N+"); }), "needs an action");
    check_says(errors_with([](Spec& g) {
                   g.rule("s : 'a'\n 'b'", [] { return 1; });
                   g.rule("s : 'c'", [] { return 1.0; });
               }),
               "returns double, but that of `s : 'a' 'b'`");
}

TEST_CASE("each mistake of a callback has its message") {
    check_says(errors_with([](Spec& g) { g.token("A", "a", [](Lexeme& t) { t.group(1); }); }),
               "no group 1");
    check_says(errors_with([](Spec& g) { g.token("A", "a", [](Lexeme& t) { t.resize(2); }); }),
               "only 1 are left");
    check_says(errors_with([](Spec& g) { g.token("A", "a", [](Lexeme& t) { t.insert("N"); }); }),
               "has no value");
    check_says(
        errors_with([](Spec& g) { g.token("A", "a", [](Lexeme& t) { t.begin("INITAL"); }); }),
        "did you mean 'INITIAL'");
    check_says(errors_with([](Spec& g) { g.token("A", "a").pop(); }), "never opened");
}

TEST_CASE("a push parser refuses calls out of order") {
    Spec g;
    g.rule("s : 'a' 'b'", [](Control& c) { c.pop(); });
    PushParser<void> parse = g.build().start("ab");
    CHECK_THROWS_AS(parse.feed("a", {0, 3}), std::out_of_range);
    parse.feed("a", {1, 2});
    CHECK_THROWS_AS(parse.feed("b", {0, 1}), std::out_of_range);
    check_says(errors_of([&] { parse.feed("b", {2, 2}); }), "the tokens are fed");
    check_says(parse.finish().diagnostics(), "an exception ended the parse");
    CHECK_THROWS_AS((void)parse.finish(), std::logic_error);
}

TEST_CASE("rare forms work") {
    Spec g;
    g.token<int>("N", "0[xob][0-9a-f]+");
    g.rule("s : N ['+' N] ';'", [](int n, Located<std::optional<int>> more) {
        return n + static_cast<int>(more.span.begin);
    });
    Spec copy;
    copy = g;
    CHECK(copy.build<int>().parse("0xff;") == 255 + 4);
    CHECK(copy.build<int>().parse("0b11;") == 3 + 4);
    CHECK_THROWS_AS(copy.build_tree().parse("0o7;").root()[2], std::out_of_range);
    CHECK(tokens_of(R"(t_A = r'\N{DIGIT ONE}')", "1é") == "A:1 !1:2 illegal");
    CHECK(conflict_examples(spec_of("%precedence '+'  e : e '+' e | 'n'").build_tree())
              .find("no associativity") != std::string::npos);

    const std::string only_lr1 =
        "%%\ns : 'a' x 'c' | 'a' y 'd' | 'b' y 'c' | 'b' x 'd'; x : 'e'; y : 'e';";
    const Spec ielr = Spec::load(Source("a.y", "%define lr.type ielr\n" + only_lr1));
    CHECK(ielr.build_tree().conflicts().empty());
    const std::size_t states = ielr.build_tree().states().size();
    check_says(errors_of([&] { ielr.build_tree({.limits = {.lr_states = states - 1}}); }),
               "`lr_states`");
}

}  // namespace
}  // namespace plyx::test
