// What happens at the borders of the lexer and the parser: switches, errors, and exceptions.
#include <stdexcept>

#include "common/language.hpp"

namespace plyx::test {
namespace {

std::string parse_raw_block(bool name_has_callback, const char* input) {
    Spec g;
    g.indent();
    g.ignore(" ");
    g.state("raw", exclusive);
    if (name_has_callback) {
        g.token("NAME", "[a-z]+", [](Lexeme&) {});
    } else {
        g.token("NAME", "[a-z]+");
    }
    g.token("raw_TEXT", ".+").begin("INITIAL");
    g.rule("s : NAME NEWLINE open TEXT NEWLINE DEDENT",
           [](Skip, Skip, Skip, std::string text, Skip, Skip) { return text; });
    g.rule("open : INDENT", [](Skip, Control control) {
        CHECK_FALSE(control.has_lookahead());
        control.begin("raw");
    });
    return g.build<std::string>().parse(input);
}

TEST_CASE("a switch by the action of INDENT holds from the line's first token") {
    for (const bool has_callback : {false, true}) {
        CHECK(parse_raw_block(has_callback, "a\n  some text\n") == "some text");
        CHECK(parse_raw_block(has_callback, "a\n  ? (illegal\n") == "? (illegal");
    }
}

TEST_CASE("a message names each expected thing once, and a keyword by its text") {
    const auto parser = spec_of(R"(%display A 'a name'
%display B 'a name'
t_A = '[a-z]+' -> keywords(IF='if', IN='in')
t_B = '[A-Z]+'
t_C = '[0-9]'
s : A | B | IF | IN | C C)")
                            .build_tree();
    const Diagnostic error = parser.try_parse("").diagnostics().at(0);
    CHECK(error.message == "unexpected end of input, expected a name, 'if', 'in' or C");
    CHECK(error.expected == std::vector<std::string>{"A", "IF", "IN", "B", "C"});
}

TEST_CASE("diagnostics come in the order of the input") {
    const Spec g = spec_of(R"(%state text exclusive
t_OPEN = '"' -> push(text)
t_text_CLOSE = '"' -> pop
t_text_TEXT = '[a-z]+'
s : OPEN TEXT* CLOSE)");
    CHECK(places_of(g.build_tree().try_parse("\"ab?c").diagnostics()) ==
          "1:1 unclosed, 1:4 illegal");
    CHECK(tokens_of(g.build_lexer(), "\"a?").ends_with("!1:1 unclosed !1:3 illegal"));
}

TEST_CASE("the first error of a text with CRs and no LF says so") {
    const auto parser = spec_of("t_ignore = '\\n'\ns : 'a'*").build_tree();
    const auto errors = parser.try_parse("a\ra\ra").diagnostics();
    REQUIRE(errors.size() == 2);
    check_says({errors[0]}, "a CR alone ends no line");
    CHECK(errors[1].notes.empty());
    CHECK(parser.try_parse("a\ra\n").diagnostics().at(0).notes.empty());
}

TEST_CASE("every child lies inside its parent, an empty first one too") {
    for (const Algorithm algorithm : {Algorithm::lalr, Algorithm::glr}) {
        for (const bool raw : {false, true}) {
            Spec g = spec_of(R"(t_ignore = ' '
s : 'x' (item | list)+
item : pair none 'a' none
pair : none none
none : %empty
list : pair 'b' | list ',' 'b')");
            g.algorithm(algorithm == Algorithm::glr ? algorithm : Algorithm::ielr);
            std::size_t empty = 0;
            g.build_tree({.raw_tree = raw}).parse("x   a   b , b  a").walk([&](Tree::Node parent) {
                for (const Tree::Node child : parent.children()) {
                    empty += child.span().size() == 0 ? 1 : 0;
                    CHECK(child.span().begin >= parent.span().begin);
                    CHECK(child.span().end <= parent.span().end);
                }
            });
            CHECK(empty == 13);
        }
    }
}

TEST_CASE("after a callback has thrown, a range of tokens goes on with the next") {
    Spec g;
    g.token("A", "a");
    g.token("B", "b", [](Lexeme&) { throw std::runtime_error("b"); });
    auto tokens = g.build_lexer().tokenize("baba");
    std::string seen;
    for (int attempt = 0; attempt < 4; ++attempt) {
        try {
            for (const Token& token : tokens) seen += token.symbol();
        } catch (const std::runtime_error&) {
            seen += '!';
        }
    }
    CHECK(seen == "!A!A");
}

TEST_CASE("a range of tokens keeps a const temporary alive") {
    // NOLINTNEXTLINE(readability-const-return-type)
    const auto make = []() -> const std::string { return std::string(100, 'a'); };
    std::string seen;
    for (const Token& token : spec_of("t_A = 'a+'").build_lexer().tokenize(make())) {
        seen += token.text();
    }
    CHECK(seen == make());
}

TEST_CASE("errors do not renew the steps that GLR may spend") {
    const auto parser =
        spec_of("%algorithm glr\ns : (e ';' | error ';')*\ne : e '+' e | 'a'").build_tree();
    std::string sum = "a";
    for (int i = 0; i < 60; ++i) sum += "+a";
    std::string text;
    for (int i = 0; i < 20; ++i) text += sum + ";a+a+a+;";
    const Options options{.max_glr_steps = 200'000};
    REQUIRE(parser.try_parse(sum + ";" + sum + ";", options).ok());
    const auto result = parser.try_parse(text, options);
    CHECK_FALSE(result.has_value());
    check_says(result.diagnostics(), "max_glr_steps");
}

TEST_CASE("a repair gives a whole tree however many errors there are") {
    const auto parser = spec_of("t_ignore = ' '\ns : ('a' 'b' ';')*").build_tree();
    std::string text;
    for (int i = 0; i < 300; ++i) text += "a b ; a ; ";
    const auto result = parser.try_parse(text, {.repair = true});
    CHECK(result.diagnostics().size() == 101);
    CHECK(result.value().root().size() == 1800);
}

}  // namespace
}  // namespace plyx::test
