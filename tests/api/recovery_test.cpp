// Syntax errors, and going on after them.
#include <stdexcept>

#include "common/language.hpp"

namespace plyx::test {
namespace {

TEST_CASE("a syntax error lists exactly what could have come") {
    const Parser<Tree> parser =
        spec_of("%nonassoc '='\nt_N = r'\\d'\ne : e '=' e | t\nt : t '+' N | N | '(' e ')'")
            .build_tree();
    const auto error_in = [&](const char* input) {
        return parser.try_parse(input).diagnostics().at(0);
    };
    CHECK(error_in("1 ").code == "illegal");
    CHECK(error_in("12").expected == std::vector<std::string>{"'='", "'+'", "$end"});
    CHECK(error_in("(12").expected == std::vector<std::string>{"'='", "'+'", "')'"});
    CHECK(
        error_in("1=2=3").render() ==
        "<input>:1:4: error: unexpected '=', expected '+' or end of input\n    1=2=3\n       ^\n");
    const Result<Tree> result = parser.try_parse("1+2)3");
    CHECK(places_of(result.diagnostics()) == "1:4 syntax");
    CHECK_FALSE(result.has_value());
}

TEST_CASE("an input is incomplete only if more text could mend it") {
    const Parser<Tree> parser = spec_of(R"(t_S = '"[^"]*"'  e : S | '(' e ')')").build_tree();
    for (const char* input : {"", "((", "(\"a"}) CHECK(parser.try_parse(input).incomplete());
    for (const char* input : {"\"\"", "()", "?("})
        CHECK_FALSE(parser.try_parse(input).incomplete());
}

TEST_CASE("a message has display names, near misses and the missing final newline") {
    const Parser<Tree> parser =
        spec_of(
            "%display W 'a word'\nt_ignore = ' '\nt_W = '[a-z]+'\ns : ('while' W | W '=') '\\n'")
            .build_tree();
    check_says(parser.try_parse("while =").diagnostics(), "unexpected '=', expected a word");
    check_says(parser.try_parse("whlie x").diagnostics(),
               "did you mean 'while' instead of 'whlie'?");
    check_says(parser.try_parse("while x").diagnostics(), "the final newline is missing");
}

TEST_CASE("the caret is right under tabs and wide characters, and a long line is cut") {
    const Source source("f", "\t日本\x1b x" + std::string(500, 'y'));
    const std::string shown = source.error({9, 10}, "here").render();
    CHECK(shown == "f:1:6: error: here\n            日本\\x1b x" + std::string(99, 'y') + "...\n" +
                       std::string(21, ' ') + "^\n");
}

Parser<std::string> make_statements(bool ends_recovery) {
    Spec g;
    g.token("NAME", "[a-z]+");
    g.ignore(" ");
    g.rule("list :", [] { return std::string(); });
    g.rule("list : list stmt",
           [](const std::string& list, const std::string& stmt) { return list + stmt; });
    g.rule("stmt : NAME ';'", [](std::string name, Control& control) {
        if (name == "bad") control.fail("a bad name");
        return name;
    });
    g.rule("stmt : error ';'", [=](Control& control) {
        if (ends_recovery) control.errok();
        return std::string("?");
    });
    return g.build<std::string>();
}

TEST_CASE("an action's failure recovers as Bison's YYERROR does") {
    const Result<std::string> result = make_statements(false).try_parse("a; bad; c; d;");
    CHECK_FALSE(result.ok());
    check_says(result.diagnostics(), "1:4: error: a bad name");
    CHECK(result.value() == "a?d");
    CHECK_THROWS_AS(make_statements(false).parse("a; bad; c; d;"), ParseError);
}

TEST_CASE("errok lets the next error be reported at once, up to the limit") {
    CHECK(places_of(make_statements(false).try_parse("a b; ; c;").diagnostics()) == "1:3 syntax");
    CHECK(places_of(make_statements(true).try_parse("a b; ; c;").diagnostics()) ==
          "1:3 syntax, 1:6 syntax");
    CHECK(places_of(make_statements(true).try_parse(";;;;;", {.max_errors = 2}).diagnostics()) ==
          "1:1 syntax, 1:2 syntax, 1:3 limit");
}

TEST_CASE("recovery advances even if an action always calls errok or fails") {
    for (const bool fails : {false, true}) {
        Spec g;
        g.rule("s : '(' t* ')'  t : 'a'");
        g.rule("t : error",
               [=](Control& control) { fails ? control.fail("again") : control.errok(); });
        CHECK_FALSE(g.build().try_parse("(a((a)").ok());
    }
}

struct Counted {
    explicit Counted(int& count) : alive(&count) { ++*alive; }
    Counted(Counted&& other) noexcept : Counted(*other.alive) {}
    ~Counted() { --*alive; }

    int* alive;
};

TEST_CASE("each value is destroyed once, in recovery and whichever action throws") {
    int alive = 0;
    int fuse = 0;
    const auto make = [&] {
        if (--fuse == 0) throw std::runtime_error("fuse");
        return Counted(alive);
    };
    Spec g;
    g.token("X", "x", [&](Lexeme&) { return make(); });
    g.rule("s : item*", [&](std::vector<Counted>) { return make(); });
    g.rule("item : '(' s ')' | X");
    g.rule("item : '[' item item error ']'", [&](Counted, Counted&) { return make(); });
    const Parser<Counted> parser = g.build<Counted>();
    const std::string deep = std::string(100, '(') + 'x' + std::string(100, ')');
    for (const std::string& input : {"x(x[xx(x(x]x)" + deep, std::string("(x(xx]")}) {
        bool threw = true;
        for (int length = 1; threw; ++length) {
            fuse = length;
            try {
                threw = parser.try_parse(input).ok();
            } catch (const std::runtime_error&) {
                threw = true;
            }
            REQUIRE(alive == 0);
        }
    }
}

TEST_CASE("an action switches the lexer before the next token is read") {
    Spec g;
    g.state("raw", exclusive);
    g.token("raw_TEXT", "[^>]+");
    g.token("raw_END", ">").type("'>'").pop();
    g.token("W", "[a-z]");
    g.rule("all : (W | raw)*");
    std::string texts;
    g.rule("raw : open TEXT '>'", [&](Skip, std::string_view text) { texts += text; });
    g.rule("open : '<'", [](Control& control) {
        CHECK_FALSE(control.has_lookahead());
        control.push("raw");
    });
    const std::string padding(10'000, 'w');
    g.build().parse("<a b>" + padding + "<<c>" + padding);
    CHECK(texts == "a b<c");
}

TEST_CASE("tokens can be pushed, with the next ones known at each point") {
    Spec g;
    g.tokens<int>("N");
    g.rule("sum : sum '+' N", [](int a, int b) { return a + b; });
    g.rule("sum : N");
    PushParser<int> parse = g.build<int>().start("1+two");
    CHECK(parse.expected() == std::vector<std::string>{"N"});
    CHECK(parse.feed("N", {0, 1}));
    CHECK(parse.expected() == std::vector<std::string>{"'+'", "$end"});
    CHECK(parse.feed("'+'", {1, 2}));
    check_says(errors_of([&] { parse.feed("M", {2, 5}); }), "there is no terminal 'M'");
    CHECK(parse.feed("N", {2, 5}, 2));
    CHECK(parse.finish().value() == 3);
}

TEST_CASE("a filter can stand between the lexer and the parser") {
    const Parser<Tree> parser = spec_of("t_NOISE = '~'\ns : 'a'+").build_tree();
    const std::string_view input = "a~a~";
    std::vector<Token> kept;
    for (const Token& token : parser.lexer().tokenize(input)) {
        if (token.symbol() != "NOISE") kept.push_back(token);
    }
    CHECK(shape_of(parser.parse_tokens(input, kept)) == "(s a a)");
    CHECK(places_of(parser.try_parse_tokens(input, parser.lexer().tokenize(input)).diagnostics()) ==
          "1:2 syntax");
}

}  // namespace
}  // namespace plyx::test
