// The warnings of a lexer. tests/command/test_lexer_cures.py applies the cures that they print.
#include "common/language.hpp"

namespace plyx::test {
namespace {

std::vector<Diagnostic> warnings_of(const std::string& grammar,
                                    std::string_view code = "shadowed") {
    const Spec g = spec_of(grammar);
    const bool has_rules = grammar.find(" : ") != std::string::npos;
    std::vector<Diagnostic> all =
        has_rules ? g.build_tree().warnings() : g.build_lexer().warnings();
    std::erase_if(all, [&](const Diagnostic& one) { return one.code != code; });
    return all;
}

TEST_CASE("a state's own rule may override an inherited one") {
    const std::string rules = "t_ID = '[a-z]+' -> begin(op)\nt_RE = '/[^/]+/'\n";
    const std::string state = "%state op inclusive\nt_op_DIV = '/' -> begin(INITIAL)\n";
    CHECK(warnings_of(state + rules).empty());
    check_says(warnings_of(state + rules + "t_op_SET = '/='"), "t_op_SET can never win");
}

TEST_CASE("an action that a quoted terminal bypasses is a warning") {
    const std::string grammar =
        "%state W exclusive\nt_ANY_SEMI = ';' -> type(';'), begin(W)\nt_W_WORD = '[a-z]+'\n"
        "s : ';' WORD\n";
    check_says(warnings_of(grammar), "the action of t_ANY_SEMI does not run for ';'");
    check_says(warnings_of(grammar), "the cure: `%tokens ';'`");
    for (const char* cure : {"%tokens ';'", "%literals ';'"}) {
        CHECK(spec_of(grammar + cure).build_tree().warnings().empty());
        CHECK(spec_of(grammar + cure).build_tree().try_parse(";a").ok());
    }

    Spec g;
    g.token("CLOSE", R"(~?\})", [](Lexeme& t) { t.type("'}'"); });
    g.token("NAME", "[a-z]+", [](Lexeme&) {});
    g.token("SIGNS", "[-+]+", [](Lexeme&) {});
    g.rule("s : 'if' NAME SIGNS '+' '}'");
    const std::vector<Diagnostic> warnings = g.build_tree().warnings();
    CHECK(warnings.size() == 1);
    check_says(warnings, "the callback of CLOSE does not run for '}'");
    check_says(warnings, "the cure: `%tokens '}'`");
}

TEST_CASE("an alternative that hides a later one is a warning") {
    const std::string grammar =
        "%match longest\nt_NUM = '[0-9]+|0x[0-9a-f]+'\nt_ID = '[a-z0-9]+'\n";
    check_says(warnings_of(grammar),
               "an earlier alternative hides a later one: it takes '0' of '0xa'");
    check_says(warnings_of(grammar), "the cure: `%flags longest`");
    CHECK(warnings_of(grammar + "%flags longest").empty());
    check_says(warnings_of("t_N = '-?[0-9]+(u|l|ul)?'"), "it takes '0u' of '0ul'");
    // That flag is no cure here, since it refuses a lazy repeat on Boost.Regex.
    check_says(warnings_of("t_LE = '<|<='\nt_C = r'(#)\\1.*?;\\1\\1'"),
               "without `%flags longest` the first");
    CHECK(warnings_of(R"(t_S = r'"(?:\\.|[^"])*"'  t_N = r'\d+\.\d*|\d+'  t_L = '<=|<')").empty());
}

TEST_CASE("the notations of flex and POSIX in a pattern are a warning") {
    const auto slips = [](const std::string& grammar) { return warnings_of(grammar, "pattern"); };
    check_says(slips("t_S = '[[:space:]]+'"), "write `\\s` in its place");
    check_says(slips("t_S = '[^_[:alpha:]]'"), "write `a-zA-Z` in its place");
    check_says(slips("t_S = '[:digit:]'"), "write `[0-9]` in its place");
    check_says(slips("digit = '[0-9]'\nt_N = 'x{digit}'"), "'(?:' + digit + ')'");
    check_says(slips("t_N = '{digit}+'"), "this matches the text '{digit}'");
    check_says(slips("t_N = 'a{1, 3}'"), "write `{1,3}` in its place");
    CHECK(slips(R"(L = 'x'  t_A = r'\p{L}+\{L}[]{L}]\[:alpha:]{1,2}{x}' + L)").empty());
}

TEST_CASE("the flag ignorecase without %nocase is a warning") {
    check_says(warnings_of("%flags ignorecase\ns : 'go'", "nocase"), "the cure: `%nocase`");
    CHECK(warnings_of("%flags ignorecase\n%nocase\ns : 'go'", "nocase").empty());
    CHECK(warnings_of("%flags ignorecase\ns : '+' '→'", "nocase").empty());
}

TEST_CASE("rules may share a table of keywords") {
    const std::string table = " -> keywords(IF='if', NIL='Nil', NO='42')\n";
    const auto warnings = warnings_of("t_LOW = '[a-z]+'" + table + "t_UP = '[A-Z][a-z]*'" + table);
    CHECK(warnings.size() == 1);
    check_says(warnings, "the keyword '42' never makes NO");
}

TEST_CASE("where order cannot help, the cure is one that works") {
    check_says(warnings_of("t_GLUED = '>(?=>)'\ns : GLUED '>' | '>'"), "the cure: `%literals '>'`");
    const auto warnings =
        warnings_of("t_A = '[ab]+'  t_B = '[ab]+'  t_C = '[ab]+'\ns : A ',' B ',' C");
    REQUIRE(warnings.size() == 2);
    for (const Diagnostic& warning : warnings) CHECK(warning.notes[0] == "the cure: `%contextual`");
}

TEST_CASE("under %contextual, only rules that can come at the same place shadow each other") {
    const std::string rules = "%contextual\nt_A = 'x'\nt_B = 'x'\nt_C = 'x'\n";
    for (const char* algorithm : {"%algorithm lalr\n", "%algorithm glr\n"}) {
        CHECK(warnings_of(algorithm + rules + "s : '<' e A | '>' e B C\ne : '1' | e '+'").empty());
        const auto warnings = warnings_of(algorithm + rules + "s : A e f B | A e C\ne : '1'\nf :");
        CHECK(warnings.size() == 1);
        check_says(warnings, "t_C can never win: t_B");
    }
    check_says(warnings_of(rules + "%reserved A\ns : A B C"), "t_B can never win: t_A");

    const std::string lines = "%contextual\n%match ordered\ns : ('a' NL)+\n";
    CHECK(warnings_of(lines + "t_NL = ';'  t_ignore_NL = ';'").empty());
    check_says(warnings_of(lines + "t_ignore_NL = ';'  t_NL = ';'"), "t_NL can never win");

    const std::string pins = "%contextual\n%match ordered\nt_BANK = '[ab]'  t_NAME = '[a-z]+'\n";
    CHECK(warnings_of(pins + "pin : 'pin' NAME [BANK] ';'").empty());
    check_says(warnings_of(pins + "pin : 'pin' [BANK] NAME ';'"), "t_NAME is cut short");
}

TEST_CASE("under %contextual, a rule that wins at some place is not said never to win") {
    const std::string braces = "%contextual\nt_OBJ = r'\\{'\ne : OBJ '}'\n%start s\n";
    CHECK(warnings_of(braces + "s : '{' '}' | e | '=' e").empty());
    check_says(warnings_of(braces + "s : '{' '}' | e"), "t_OBJ can never win");

    const std::string rules = "%contextual\nt_A = 'x'\nt_B = 'x'\nt_C = 'x'\n";
    check_says(warnings_of(rules + "s : '1' (A | C) | '2' (B | C)"), "t_C can never win");
    CHECK(warnings_of(rules + "s : '1' (A | C) | '2' (B | C) | '3' C").empty());

    const std::string prefix = "%contextual\n%match ordered\nt_A = 'x'\nt_B = 'xy'\n";
    check_says(warnings_of(prefix + "s : A | B | '=' B"), "t_B is cut short");
}

TEST_CASE("exact texts do not count against the limit of states, and many characters are named") {
    std::string words = "t_NAME = '[a-z]+' -> keywords(A='ordinary', B='keywords', C='never')\n";
    CHECK(tokens_of(spec_of(words).build_lexer({.cache = false, .limits = {.dfa_states = 5}}),
                    "never") == "C:never");

    words = "s : 'a'";
    for (int i = 0; i < 900; ++i) {
        words += " | '\\u" + std::to_string(5000 + i) + "\\u" + std::to_string(6000 + i) + "'";
    }
    check_says(errors_of([&] { spec_of(words).build_lexer({.limits = {.dfa_states = 10}}); }),
               "kinds of character apart");
}

}  // namespace
}  // namespace plyx::test
