#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <string>
#include <string_view>

#include "common/language.hpp"

namespace {

plyx::Spec blocks() {
    plyx::Spec g;
    g.token("WORD", "[a-z]+");
    g.token("NEWLINE", R"(\n)");
    g.token("ignore_CONTINUATION", R"(\\\n)");
    g.literals("()");
    g.ignore(" \t");
    g.indent();
    return g;
}

plyx::Spec words(const std::string& more) {
    return plyx::test::spec_of("%indent\nt_ignore = ' '\nt_WORD = '[a-z]+'\n" + more);
}

// Writes NEWLINE as `;`, INDENT as `{` and DEDENT as `}`.
std::string layout_of(std::string_view text, const plyx::Spec& g = blocks()) {
    std::string layout;
    for (const plyx::Token& token : g.build_lexer({.cache = false}).tokenize(text)) {
        const std::string& symbol = token.symbol();
        layout += symbol == "NEWLINE"  ? ";"
                  : symbol == "INDENT" ? "{"
                  : symbol == "DEDENT" ? "}"
                                       : token.text();
    }
    return layout;
}

}  // namespace

TEST_CASE("blank lines and line breaks in brackets make no token") {
    CHECK(layout_of("") == "");
    CHECK(layout_of("a\n\n  b (\nc\n) d\n    \n    e\nf") == "a;{b(c)d;{e;}}f;");
    CHECK(layout_of("a ) b\n c\n") == "a)b;{c;}");
}

TEST_CASE("a line that starts with a backslash is indented as far as the backslash") {
    CHECK(layout_of("a\n  b\n  \\\nc\n") == "a;{b;c;}");
    CHECK(layout_of("a\n  b\n\\\n  c\n") == "a;{b;c;}");
    CHECK(layout_of("a\r\n  b\r\n  \\\r\nc\r\n", words(R"(t_ignore_MORE = r'\\\r?\n')")) ==
          "a;{b;c;}");
}

TEST_CASE("a line that starts with a comment is indented as far as the comment") {
    for (const char* comments :
         {R"(t_ignore_NOTE = r'\(\*(?s:.*?)\*\)')", R"(t_ignore_NOTE = r'\((\*+)(?s:.*?)\1\)')",
          R"(%state note exclusive
                t_ANY_ignore_OPEN = r'\(\*' -> push(note)
                t_note_ignore_CLOSE = r'\*\)' -> pop
                t_note_ignore_TEXT = r'.|\n')"}) {
        CAPTURE(comments);
        const plyx::Spec g = words(comments);
        CHECK(layout_of("a\n  b\n  (* c *) d\n", g) == "a;{b;d;}");
        CHECK(layout_of("a\n  b\n  (* c\nc *) d\n", g) == "a;{b;d;}");
        CHECK(layout_of("a\n  b\n(* c\n      *) (* c\n *) d\n", g) == "a;{b;}d;");
        CHECK(layout_of("a\n  b\n(* c\n*)\n  d\n", g) == "a;{b;d;}");
    }
}

TEST_CASE("a comment that takes its own line break does not indent the next line") {
    const plyx::Spec g = words(R"(t_ignore_LINE = r'#.*\n'  t_ignore_NOTE = '<[^>]*>')");
    CHECK(layout_of("a\n  b\n# c\n  d\n    # c\n  <c\n> e\n", g) == "a;{b;d;e;}");
}

TEST_CASE("a block ends at its last token, before the comments of what follows") {
    const plyx::Spec g = words(R"(t_ignore_NOTE = '#.*'
        all : item+
        item : WORD NEWLINE | WORD ':' NEWLINE INDENT item+ DEDENT)");
    for (const std::string_view text :
         {"box:\n  pen\n\n# of cup\ncup\n", "box:\n  pen\n\n# end\n"}) {
        const plyx::Tree tree = g.build_tree({.raw_tree = true}).parse(text);
        plyx::Tree::Node box = tree.root();
        while (box.symbol() != "item") box = *box.children().begin();
        CHECK(box.text() == "box:\n  pen\n");
    }
}

TEST_CASE("an unexpected DEDENT is reported at the token that causes it") {
    const auto parser = words(R"(t_ignore_NOTE = '#.*'
        all : item+
        item : WORD NEWLINE | WORD ':' NEWLINE INDENT item+ DEDENT)")
                            .build_tree();
    CHECK(plyx::test::places_of(parser.try_parse("a:\n  b:\n\n# c\nd\n").diagnostics()) ==
          "5:1 syntax");
    CHECK(parser.try_parse("a:\n  b:\n\n# c\n").incomplete());
}

TEST_CASE("a bracket is a terminal whose only text is that bracket") {
    const auto lines = [](const std::string& rules) {
        return layout_of("a (\nb )\n", plyx::test::spec_of("%indent\nt_ignore = ' '\n" + rules));
    };
    CHECK(lines(R"(t_WORD = r'\S+')") == "a(;b);");
    CHECK(lines("t_WORD = '[a-z]'  t_SIGN = '[()]'") == "a(;b);");
    CHECK(lines(R"(t_WORD = '[a-z)]'  t_OPEN = r'\(')") == "a(;b);");
    CHECK(lines(R"(t_WORD = '[a-z]'  t_OPEN = r'\('  t_CLOSE = '[)]')") == "a(b);");
    CHECK(lines(R"x(t_WORD = r'\S+' -> keywords(OPEN='(', CLOSE=')'))x") == "a(b);");
    CHECK(lines("t_WORD = '[a-z]'\ns : WORD '(' WORD ')' NEWLINE") == "a(b);");
}

TEST_CASE("a grammar can list its own brackets, or have none") {
    const std::string rules = "\ns : (WORD | '(' | ')' | 'do' | 'od')+";
    const std::string_view text = "a (\nb ) do\n  c\nod\n";
    CHECK(layout_of(text, words("%brackets 'do' 'od'" + rules)) == "a(;b)docod;");
    CHECK(layout_of(text, words("%brackets" + rules)) == "a(;b)do;{c;}od;");
    plyx::Spec g = words(rules);
    g.brackets("'do' 'od' '(' ')'");
    CHECK(layout_of(text, g) == "a(b)docod;");

    const auto errors = [&](const std::string& directive) {
        return plyx::test::errors_of([&] { words(directive + rules).build_lexer(); });
    };
    plyx::test::check_says(errors("%brackets 'do'"), "pairs of an opening and a closing terminal");
    plyx::test::check_says(errors("%brackets 'do' 'do'"), "cannot both open and close");
    plyx::test::check_says(errors("%brackets 'do' 'done'"), "is no terminal of this grammar");
}

TEST_CASE("a line break must not be among the ignored characters") {
    plyx::Spec g = blocks();
    g.ignore("\n");
    CHECK_THROWS_WITH_AS(g.build_lexer({.cache = false}), doctest::Contains("`indent` needs"),
                         plyx::GrammarError);
}

TEST_CASE("an action can switch the lexer's state in the middle of a line") {
    plyx::Spec g = blocks();
    g.state("raw", plyx::exclusive);
    g.token("raw_TEXT", R"([^)\n]+)").begin("INITIAL");
    std::string seen;
    g.rule(R"(lines : (item+ NEWLINE [INDENT lines DEDENT])+
              item  : WORD | '(' item* ')')");
    g.rule("quote : '!'", [](plyx::Control& control) { control.begin("raw"); });
    g.rule("item : quote TEXT", [&](plyx::Skip, std::string_view text) { seen += text; });
    const plyx::Parser<void> parser = g.build({.cache = false});

    // The brackets in the raw text were first read as tokens, and must not stay open.
    std::string text;
    std::string expected;
    for (int i = 0; i < 50; ++i) {
        text += "a b c !x(( y\n  d (e !(z) f\n  g (!((\n) h\n";
        expected += "x(( y(z((";
    }
    CHECK(parser.try_parse(text).ok());
    CHECK(seen == expected);
}

TEST_CASE("a line break with a value may be dropped, or be missing at the end") {
    plyx::Spec g;
    g.token<int>("NUMBER", "[0-9]+");
    g.token("NEWLINE", R"(\n)", [](plyx::Lexeme&) { return -1; });
    g.indent();
    int sum = 0;
    g.rule("lines : line+");
    g.rule("line : NUMBER NEWLINE",
           [&](int number, int line_break) { sum += number + line_break; });
    const plyx::Parser<void> parser = g.build({.cache = false});
    for (const bool repair : {false, true}) {
        sum = 0;
        CHECK(parser.try_parse("\n10\n\n\n20", {.repair = repair}).ok());
        CHECK(sum == 10 - 1 + 20);
    }
}
