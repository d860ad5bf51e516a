// `-> more`, `-> fail`, `%after` and `%todo`.
#include <random>

#include "common/language.hpp"

namespace plyx::test {
namespace {

constexpr const char* strings_in_pieces = R"(
    %state text exclusive
    t_ignore = ' '
    t_WORD = '[a-z]+'
    t_open = '"' -> push(text), more
    t_text_plain = r'[a-z ]+|\\"' -> more
    t_text_bad = r'\\[a-z]' -> fail('no such escape'), more
    t_text_STRING = '"' -> pop
)";

TEST_CASE("more makes a match the start of the next token") {
    CHECK(tokens_of(strings_in_pieces, R"(a "b \" c" "")") ==
          R"(WORD:a STRING:"b \" c" STRING:"")");
    CHECK(tokens_of("t_ignore = ' '  t_sign = '[$@]' -> more  t_WORD = '[a-z]+'  s : WORD '+'",
                    "$@a $+ $ b") == "WORD:$@a '+':$+ WORD:b");
}

TEST_CASE("an error inside a growing token has its own place, and the token goes on") {
    CHECK(tokens_of(strings_in_pieces, R"("a\qb" c)") == R"(STRING:"a\qb" WORD:c !1:3 user)");
    CHECK(tokens_of(strings_in_pieces, R"("a?b" c)") == R"(STRING:"a?b" WORD:c !1:3 illegal)");
}

TEST_CASE("a token that is still growing at the end of the input is one error, at its start") {
    CHECK(tokens_of(strings_in_pieces, R"(a "b c)") == "WORD:a !1:3 unclosed");
    Spec g = spec_of(strings_in_pieces);
    g.eof("text -> fail('no closing quote')");
    g.rule("s : WORD STRING");
    const auto result = g.build_tree().try_parse(R"(a "b)");
    CHECK(places_of(result.diagnostics()) == "1:3 user");
    check_says(result.diagnostics(), "no closing quote");
    CHECK(result.incomplete());
}

TEST_CASE("a callback sees the whole of a joined token, and groups of its own match") {
    Spec g;
    g.token("sign", "[$]").more();
    g.token("dots", "[.]", [](Lexeme& t) { t.more(); });
    g.token("WORD", "([a-z])[a-z]*",
            [](Lexeme& t) { return std::string(t.text()).append("/").append(t.group(1)); });
    g.rule("s : WORD");
    CHECK(g.build<std::string>().parse("$.$ab") == "$.$ab/a");
}

TEST_CASE("a rule with more cannot also say what its token is") {
    check_says(errors_of([] { spec_of("t_A = 'a' -> more, type(B)").build_lexer(); }),
               "makes no token");
}

TEST_CASE("fail reports its match, and keeps a token only with type") {
    Spec g;
    g.match(Match::longest);
    g.ignore(" ");
    g.token("NUMBER", "[1-9][0-9]*");
    g.token("octal", "0[0-9]+").fail("no leading zero").type("NUMBER");
    g.token("tab", "\t").fail("no tabs");
    g.rule("s : NUMBER+");
    const auto parser = g.build_tree();
    CHECK(parser.warnings().empty());
    CHECK(tokens_of(parser.lexer(), "1 07\t2") ==
          "NUMBER:1 NUMBER:07 NUMBER:2 !1:3 user !1:5 user");
    check_says(parser.try_parse("07").diagnostics(), "error: no leading zero");
    CHECK(places_of(parser.try_parse("\t").diagnostics()) == "1:1 user");
}

TEST_CASE("the end of the input can fail in a state, at the token that pushed it") {
    const char* grammar = R"(%state note exclusive  %eof note -> fail('open note')
        t_A = 'a'  t_ignore_open = '<' -> push(note)  t_note_ignore_close = '>' -> pop)";
    CHECK(tokens_of(grammar, "a<>a") == "A:a A:a");
    CHECK(tokens_of(grammar, "a<") == "A:a !1:2 user");
}

TEST_CASE("a grammar with a todo does not build") {
    check_says(errors_of([] { spec_of("%todo 'check the hook'  s : 'a'").build_tree(); }),
               "error: check the hook");
}

constexpr const char* lines_as_in_go = R"(
    %after NAME ')' -> keep(NL)
    %eof -> insert(NL)
    t_ignore = ' '  t_ignore_NOTE = '#.*'  t_NL = '\n'  t_NAME = '[a-z]+'
    %left '+'
    all : (e NL)*
    e : e '+' e | NAME | '(' e ')'
)";

TEST_CASE("a terminal of after counts only where it follows a listed one") {
    CHECK(tokens_of(lines_as_in_go, "\na +\n(\nb) # c\n\nd") ==
          "NAME:a '+':+ '(':( NAME:b ')':) NL:\n NAME:d NL:");
    CHECK(tokens_of(lines_as_in_go, "a\n") == "NAME:a NL:\n");
    CHECK(tokens_of(lines_as_in_go, "").empty());
    for (const char* mode : {"", "%contextual\n", "%algorithm glr\n"}) {
        const auto parser = spec_of(mode + std::string(lines_as_in_go)).build_tree();
        CHECK(parser.try_parse("a +\nb\n\n(c)").ok());
        CHECK(places_of(parser.try_parse("a\n+ b").diagnostics()) == "2:1 syntax");
    }
}

// With a trace, the tokenizer makes every token. Without one, the parser scans most by itself.
TEST_CASE("after gives the same results whoever has scanned the token before") {
    const std::vector<std::string> pieces = {"a", "b ", "if", "+",  "+", "(",
                                             ")", "\n", "\n", "#c", "?"};
    const auto outcome = [](const Result<Tree>& result) {
        return places_of(result.diagnostics()) +
               (result.has_value() ? shape_of(result.value()) : "");
    };
    std::mt19937 random(1);
    for (const std::string extra : {"", "all : error NL", "%contextual  e : '(' 'if' ')' '+'",
                                    "%algorithm glr  e : '(' NAME ')' NL '+'"}) {
        const auto parser = spec_of(lines_as_in_go + extra).build_tree();
        for (int round = 0; round < 400; ++round) {
            std::string text = "a + (b)\n";
            for (auto count = random() % 10; count > 0; --count)
                text += pieces[random() % pieces.size()];
            INFO(extra, " on ", text);
            for (const bool repair : {false, true}) {
                REQUIRE(outcome(parser.try_parse(text, {.repair = repair})) ==
                        outcome(parser.try_parse(text,
                                                 {.trace = [](const Step&) {}, .repair = repair})));
            }
        }
    }
    const auto parser = spec_of(lines_as_in_go).build_tree();
    CHECK(parser.complete("(a +\n", 5).terminals == parser.complete("(a + ", 5).terminals);
}

TEST_CASE("after looks at the terminal that a callback has chosen") {
    Spec g;
    g.ignore(" ");
    g.tokens("OPERATOR");
    g.token("NAME", "[a-z]+", [](Lexeme& t) {
        if (t.text() == "and") t.type("OPERATOR");
    });
    g.token("NL", "\n", [](Lexeme& /*t*/) { return 1; });
    g.after("NAME -> keep(NL)");
    CHECK(tokens_of(g.build_lexer(), "a and\nb\n") == "NAME:a OPERATOR:and NAME:b NL:\n");
}

TEST_CASE("a line break that after drops continues a line under indent") {
    CHECK(tokens_of("%indent  %after NAME -> keep(NEWLINE)  t_ignore = ' '  t_NAME = '[a-z]+'"
                    "  s : '+'",
                    "a +\n  b\nc\n") == "NAME:a '+':+ NAME:b NEWLINE:\n NAME:c NEWLINE:\n");
}

TEST_CASE("after names only terminals of the language") {
    check_says(
        errors_of([] { spec_of("%after NAM -> keep('a')  t_NAME = 'b'  s : 'a' NAME").build(); }),
        "did you mean 'NAME'");
    check_says(errors_of([] { spec_of("%after A -> insert(B)"); }), "`-> keep(TERMINAL)`");
}

}  // namespace
}  // namespace plyx::test
