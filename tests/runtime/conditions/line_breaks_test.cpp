#include <algorithm>

#include "runtime/conditions/support.hpp"

namespace plyx::test {
namespace {

const std::string statements = R"(
    t_ignore_COMMENT = r'/\*[^*]*\*/|[\r\u2028]'
    %inline end
    all : stmt* -> all
    stmt : expr end -> do | 'ret' [%sameline expr] end -> ret | '{' stmt* '}' -> block
         | 'for' expr ';' expr end -> for
    end : %insert(';' before '}')
    expr : N | expr '(' N ')' -> call | '(' expr ')' | name %sameline '++' -> post | '++' N -> pre
    name : N
)";

// Forks at each `(`, and goes on with two stacks until the `?` or the `!`.
const std::string forking = R"(
    %algorithm glr
    all : one '(' stmt* ')' '?' | two '(' stmt* ')' '!'
    one : '#'
    two : '#'
    stmt : N %insert(';' before ')') -> do | N %sameline '++' %insert(';' before ')') -> post
         | '++' N ';' -> pre
)";

TEST_CASE("a token is inserted before one that cannot come and follows a line break") {
    const auto parser = parser_of(statements);
    CHECK(outcome(parser, "a; b\nc") == "(all (do a ;) (do b) (do c))");
    CHECK(outcome(parser, "a\n(b)") == "(all (do (call a ( b ))))");
    CHECK(outcome(parser, "{ a } b") == "(all (block { (do a) }) (do b))");
    CHECK(outcome(parser, "a b") == "unexpected N 'b', expected ';', '(', '++' or end of input");
    CHECK(outcome(parser, "for a\nb") == "unexpected N 'b', expected ';' or '('");
}

TEST_CASE("a lookahead that LALR merges in from another place does not prevent an insertion") {
    for (const std::string algorithm : {"lalr", "ielr", "glr"}) {
        const auto parser = parser_of("%algorithm " + algorithm + R"(
            s : '1' (stmt N | label ':') | '2' (stmt '.' | label N)
            stmt : N %insert(';') -> do
            label : N -> label
        )");
        CHECK(outcome(parser, "1 a\nb") == "(s 1 (do a) b)");
        CHECK(outcome(parser, "2 a\nb") == "(s 2 (label a) b)");
    }
}

TEST_CASE("every kind of line break counts, also inside a comment") {
    const auto parser = parser_of(statements);
    for (const char* text : {"a\r\nb", "a\rb", "a\u2028b", "a /*\n*/ b"})
        CHECK(outcome(parser, text) == "(all (do a) (do b))");
    CHECK_FALSE(parser.try_parse("a /* */ b").ok());
}

TEST_CASE("%sameline takes a move away after a line break") {
    const auto parser = parser_of(statements);
    CHECK(outcome(parser, "ret a") == "(all (ret ret a))");
    CHECK(outcome(parser, "ret\na") == "(all (ret ret) (do a))");
    CHECK(outcome(parser, "a++\nb") == "(all (do (post a ++)) (do b))");
    CHECK(outcome(parser, "a\n++b") == "(all (do a) (do (pre ++ b)))");
    const auto result = parser_of("s : N %sameline '=>' N").try_parse("a\n=> b");
    check_says(result.diagnostics(), "no line break is allowed before it");
}

TEST_CASE("an action sees an inserted terminal as an option that is absent") {
    Spec g;
    g.ignore(" \n");
    g.token<int>("NUMBER", "[0-9]");
    g.rule("all : line line", [](int a, int b) { return 100 * a + b; });
    g.rule("line : NUMBER %insert(';')",
           [](int n, std::optional<std::string_view> end) { return end ? n : 10 * n; });
    CHECK(g.build<int>().parse("1; 2") == 120);
    CHECK(g.build<int>().parse("1\n2;") == 1002);
}

TEST_CASE("completion knows whether a line break comes before the cursor") {
    const auto parser = parser_of(statements);
    const auto offers_ret = [&](std::string_view text) {
        return std::ranges::count(parser.complete(text, text.size()).terminals, "'ret'") != 0;
    };
    CHECK_FALSE(offers_ret("a "));
    CHECK(offers_ret("a\n"));
}

TEST_CASE("%contextual knows whether a keyword could start a new line") {
    const auto parser = spec_of(R"(
        %contextual
        t_ignore = ' \n'
        t_NAME = '[a-z]+'
        all : stmt+
        stmt : 'stop' NAME? %insert(';') -> stop | 'print' %insert(';') -> print
    )")
                            .build_tree();
    CHECK(outcome(parser, "stop print") == "(stop stop print)");
    CHECK(outcome(parser, "stop\nprint") == "(all (stop stop) (print print))");
}

TEST_CASE("a repair counts a line break in the text that it deletes") {
    const auto result = parser_of(statements).try_parse("a\n) ret b\nc", {.repair = true});
    REQUIRE(result.diagnostics().size() == 1);
    CHECK(result.diagnostics()[0].message.ends_with("deleted ')'"));
    CHECK(shape_of(result.value()) == "(all (do a) (ret ret b) (do c))");
}

TEST_CASE("a stream remembers a line break in a gap that it no longer holds") {
    const auto parser = spec_of(R"(
        t_ignore = ' \n\r\u2028\u2029\u2003'
        all : ('a' %insert(';'))+
    )")
                            .build();
    const std::string gap(300'000, ' ');
    const auto is_ok = [&](std::string_view between) {
        auto stream = parser.stream("pipe", {.max_kept_text = 100});
        for (const std::string_view piece : {{"\na"}, between, {gap}, {gap}, {"a\n"}})
            stream.write(piece);
        return stream.finish().ok();
    };
    for (const char* line_break : {"\n", "\r", "\u2028", "\u2029"}) CHECK(is_ok(line_break));
    for (const char* blank : {" ", "\u2003"}) CHECK_FALSE(is_ok(blank));
}

TEST_CASE("a push parser expects what may come on the same line or on a later one") {
    auto parse = parser_of("s : 'a' (%sameline '!' | %insert(';') 'b')").start("a\nb");
    parse.feed("'a'", {0, 1});
    CHECK(parse.expected() == std::vector<std::string>{"'!'", "';'", "'b'"});
    parse.feed("'b'", {2, 3});
    CHECK(parse.finish().ok());
}

TEST_CASE("line breaks count inside a fork") {
    const auto parser = parser_of(forking);
    CHECK(outcome(parser, "#(a\n++b; c++\nd)!") ==
          "(all # ( (do a) (pre ++ b ;) (post c ++) (do d) ) !)");
    CHECK_FALSE(parser.try_parse("#(a b)!").ok());
}

TEST_CASE("%insert takes only terminals") {
    check_says(build_errors("s : N %insert((N | ';'))"), "%insert takes one terminal");
    check_says(build_errors("s : %insert(a)\na : N"), "'a' is a rule");
}

}  // namespace
}  // namespace plyx::test
