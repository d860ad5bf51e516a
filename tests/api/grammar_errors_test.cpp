// What `build` says of a grammar that is wrong.
#include <algorithm>

#include "common/language.hpp"

namespace plyx::test {
namespace {

std::vector<Diagnostic> build_errors(std::string plyx_file) {
    return errors_of([&] { spec_of(std::move(plyx_file)).build_tree(); });
}

std::vector<Diagnostic> build_warnings(std::string plyx_file) {
    return spec_of(std::move(plyx_file)).build_tree().warnings();
}

TEST_CASE("all errors come at once, each with the user's line") {
    Spec g;
    const int first = __LINE__ + 1;
    g.token("A", "a(b");
    g.token("B", "b*");
    g.token("C", "c").push("nowhere");
    g.rule("stmt : A '=' expresion | loop");
    g.rule("expression : B C");
    g.rule("loop : loop | B");
    std::vector<std::string> found;
    const auto errors = errors_of([&] { g.build(); });
    for (const Diagnostic& error : errors) {
        CHECK(error.file.ends_with("grammar_errors_test.cpp"));
        found.push_back(std::to_string(error.line - first) + error.code);
    }
    std::ranges::sort(found);
    CHECK(found == std::vector<std::string>{"0pattern", "1empty-match", "2unknown-state",
                                            "3undefined", "5cycle"});
    check_says(errors,
               "error: 'expresion' is used but never defined\n"
               "    stmt : A '=' expresion | loop\n"
               "                 ^~~~~~~~~\n"
               "  did you mean 'expression'?");
    check_says(errors, "    a(b\n     ^\n");
}

TEST_CASE("a grammar that cannot work is refused") {
    CHECK(places_of(build_errors("s : s 'x'")) == "1:1 no-sentence");
    CHECK(places_of(build_errors("s : a | 'x'\na : s")) == "1:5 cycle");
    CHECK(places_of(build_errors("%algorithm glr\ns : a*\na : 'x' |")) == "2:5 cycle");
    CHECK(places_of(build_errors("s : a s 'x' | b 'y' ; a : ; b :")) == "1:25 endless");
    CHECK(places_of(build_errors("t_s = 'x'\ns : 'y'")) == "2:1 redefined");
    CHECK(places_of(build_errors("s : 'x' %prec NONE")) == "1:15 precedence");
    CHECK(places_of(build_errors("%start t\ns : 'x'")) == "1:8 undefined");
    CHECK(places_of(build_errors("s : ''")) == "1:5 empty-match");
    CHECK(places_of(build_errors("t_X = 'x'")) == "1:1 no-rules");
    check_says(build_errors("t_strng_X = 'x'\ns : X"), "there is no lexer state 'strng'");
}

TEST_CASE("a file's syntax error has its line, its column and what was expected") {
    for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
             {"s 'x'", "1:3: error: expected ':'"},
             {"s : ('x'\n", "2:1: error: expected a symbol, '|' or ')'"},
             {"s : 'x\n", "1:5: error: this string is never closed"},
             {"s : 'x'* %", "1:11: error: expected the separator"},
             {"%lft 'x'", "1:2: error: there is no directive %lft here: did you mean %left?"},
             {"%state a b", "1:10: error: %state takes a name, then `exclusive` or `inclusive`"},
             {"t_A = digit", "1:7: error: 'digit' has not been given a string"},
             {"t_A = 'a' -> emitt", "1:14: error: expected emit, discard"},
             {"t_A = '\\x4'", "1:8: error: \\x needs 2 hex digits"},
             {"t_A = r'a**'\ns : A", "1:11: error: this repeats a repeat"},
             {"s : 'é' \xE9", "1:9: error: invalid UTF-8"},
             {"s : " + std::string(300, '('), "1:205: error: groups nest deeper"},
         }) {
        check_says(build_errors(file), "test.plyx:" + message);
    }
    for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
             {"%token A\ns : A", "2:1: error: expected a declaration, or the '%%'"},
             {"%%\ns : 'a' { if (x) { }", "2:9: error: this '{' is never closed"},
             {"%%\ns : 'a' ) ;", "2:9: error: expected a symbol, an action"},
         }) {
        check_says(errors_of([&, &file = file] { Spec::load(Source("test.y", file)); }),
                   "test.y:" + message);
    }
}

TEST_CASE("unused and unreachable symbols are warnings") {
    CHECK(places_of(build_warnings("t_X = 'x'\ns : 'a' | stuck\nlost : 'b'\nstuck : stuck 'c'")) ==
          "1:1 unused, 3:1 unreachable, 4:1 no-sentence");
}

TEST_CASE("%expect takes exactly that many conflicts") {
    const std::string ambiguous = "e : e '+' e | 'n'\n";
    CHECK(places_of(build_warnings(ambiguous)) == "1:5 shift-reduce");
    CHECK(build_warnings(ambiguous + "%expect 1").empty());
    check_says(build_errors(ambiguous + "%expect 2"),
               "expected 2 shift/reduce conflicts, but the grammar has 1");
}

TEST_CASE("a conflict that only LALR has says so, and IELR parses the language") {
    const std::string lr1 = "s : 'a' x 'c' | 'a' y 'd' | 'b' y 'c' | 'b' x 'd'\nx : 'e'\ny : 'e'\n";
    check_says(build_warnings(lr1), "%algorithm ielr");
    const Parser<Tree> parser = spec_of(lr1 + "%algorithm ielr").build_tree();
    CHECK(parser.warnings().empty());
    for (const char* sentence : {"aec", "aed", "bec", "bed"})
        CHECK(parser.try_parse(sentence).ok());
}

TEST_CASE("a parser lists its symbols, rules, states and conflicts") {
    const Parser<Tree> parser = spec_of("e : e '+' e\n  | 'n'").build_tree();
    CHECK(parser.symbols().size() == 6);
    CHECK(parser.symbols().back().name == "e");
    const std::vector<RuleInfo> rules = parser.rules();
    CHECK(rules.at(1).rhs == std::vector<std::string>{"e", "'+'", "e"});
    CHECK(rules.at(2).line == 2);
    const Conflict conflict = parser.conflicts().at(0);
    CHECK(conflict.token == "'+'");
    CHECK(rules[conflict.rules.at(0)].text == "e : e '+' e");
    CHECK(parser.states().size() == 6);
    CHECK(parser.states()[conflict.state].items.back().dot == 3);
}

TEST_CASE("past a limit, the error names it") {
    check_says(build_errors("%inline x\nx : 'a' | 'b'\ns : x x x x x x x x x x x"),
               "more than 1024 plain alternatives");
    check_says(build_errors("t_A = '(a{1000}){1000}'\ns : A"), "`pattern_size`");
    for (const std::string look :
         {R"((?<=\w{100000}))", R"((?=(?:\w?){100000}))", "(?<=(?:ab|cd){32})"})
        check_says(build_errors("t_A = r'a" + look + "'\ns : A"), "`pattern_size`");
    check_says(build_errors("t_A = 'x+'\nt_B = '[ab]*a[ab]{30}'\ns : A B"),
               "t_B makes the DFA too large");
    check_says(
        errors_of([] { spec_of("s : 'a' 'b' 'c'").build_tree({.limits = {.lr_states = 3}}); }),
        "`lr_states`");
}

TEST_CASE("a chain of 10,000 rules and a list of 10,000 keywords build") {
    std::string chain = "t_W = r'[a-z]\\w*' -> keywords(";
    for (int i = 0; i < 10'000; ++i) chain += "K='k" + std::to_string(i) + "',";
    chain += ")\n";
    for (int i = 0; i < 10'000; ++i)
        chain += 'r' + std::to_string(i) + " : r" + std::to_string(i + 1) + '\n';
    const Parser<Tree> parser = spec_of(chain + "r10000 : K '-' W").build_tree();
    CHECK(shape_of(parser.parse("k9999-k10000")) == "(r10000 k9999 - k10000)");
}

}  // namespace
}  // namespace plyx::test
