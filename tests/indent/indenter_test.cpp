#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <string>
#include <string_view>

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

// Writes NEWLINE as `;`, INDENT as `{` and DEDENT as `}`.
std::string layout_of(std::string_view text) {
    std::string layout;
    for (const plyx::Token& token : blocks().build_lexer({.cache = false}).tokenize(text)) {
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
