#include "runtime/conditions/support.hpp"

namespace plyx::test {
namespace {

const std::string loops = R"(
    stmt : expr[+In] ';' | 'for' expr 'in' expr[+In]
    expr : atom | [+In] expr 'in' atom -> test
    atom : N | '(' expr[+In] ')' | '<' expr '>'
)";

TEST_CASE("a flag switches an alternative off, and is handed down until an item sets it") {
    const auto parser = parser_of(loops);
    CHECK(outcome(parser, "a in b;") == "(stmt (test a in b) ;)");
    CHECK(outcome(parser, "for a in b in c") == "(stmt for a in (test b in c))");
    CHECK(outcome(parser, "for (a in b) in c") == "(stmt for (atom ( (test a in b) )) in c)");
    CHECK(outcome(parser, "for <a in b> in c") == "unexpected 'in', expected '>'");
}

TEST_CASE("a rule with flags has one action, and completion heeds its flags") {
    Spec g;
    g.token<int>("NUMBER", "[0-9]");
    g.rule("both : sum '+' '!' sum[+Long]", [](int a, int b) { return 100 * a + b; });
    g.rule("sum : NUMBER");
    g.rule("sum : [+Long] sum '+' NUMBER", [](int a, int b) { return a + b; });
    const auto parser = g.build<int>();
    CHECK(parser.parse("1+!2+3") == 105);
    CHECK(parser.complete("1+", 2).terminals == std::vector<std::string>{"'!'"});
    CHECK(parser.complete("1+!2+", 5).terminals == std::vector<std::string>{"NUMBER"});
}

TEST_CASE("flags reach into groups, repetitions, templates and inline rules") {
    const auto parser = parser_of(R"(
        %inline word
        s : 'A' (word | '.')+[+F] | 'B' list<word[+F]> | 'C' list<word> | 'D' word[+F] word
        word : N | [+F] '!' | [-F] '?'
        list<X> : X* % ','
    )");
    for (const char* text : {"A a ! .", "B !, a", "C ?, a", "D ! ?"})
        CHECK_MESSAGE(parser.try_parse(text).ok(), text);
    for (const char* text : {"A ?", "B ?", "C !", "D ? ?", "D ! !"})
        CHECK_MESSAGE(!parser.try_parse(text).ok(), text);
}

TEST_CASE("a token is not expected if the flags leave no way to finish its rule") {
    const auto parser = parser_of("s : a | '!' a[+F]\na : N | '(' b\nb : [+F] ')'");
    CHECK(outcome(parser, "") == "unexpected end of input, expected N or '!'");
}

TEST_CASE("a rule that starts under two settings at once is an error") {
    check_says(build_errors("s : a[+F] '1' | a '2'\na : N | [+F] '!'"),
               "a can start at one place both with and without [+F]");
}

TEST_CASE("a misspelt flag is a warning") {
    const auto parser = spec_of("s : a[+Yeild]\na : 'x' | [-Yield] 'y'").build_tree();
    check_says(parser.warnings(), "the flag Yeild has no effect");
    check_says(parser.warnings(), "the flag Yield is always off");
}

TEST_CASE("a restriction bars terminals and rules from the start of what follows") {
    const auto parser = parser_of(R"(
        stmt : !('{' | lambda) expr ';' | '{' stmt* '}' -> block | 'do' 'fn' N -> function
        expr : atom | expr '+' atom
        atom : N | '{' '}' | lambda | 'do'
        lambda : 'do' 'fn' N
    )");
    CHECK(outcome(parser, "{}") == "(block { })");
    CHECK(outcome(parser, "a + {};") == "(stmt (expr a + (atom { })) ;)");
    CHECK(outcome(parser, "{} + a;") == "unexpected '+', expected end of input");
    CHECK(outcome(parser, "do fn a") == "(function do fn a)");
    CHECK(outcome(parser, "do + do fn a;") == "(stmt (expr do + (lambda do fn a)) ;)");
}

TEST_CASE("a restriction at the end of an alternative settles what follows it") {
    CHECK(outcome(parser_of("s : N | 'if' s !'else' | 'if' s 'else' s"), "if if a else b") ==
          "(s if (s if a else b))");
    CHECK(outcome(parser_of("s : (word ','?)+\nword : N+ !N -> word"), "a b, c") ==
          "(s (word a b) , (word c))");
}

TEST_CASE("a restriction holds past a symbol that is empty") {
    const auto parser = parser_of("s : !'1' sign ('1' | '2')\nsign : '-' | %empty");
    CHECK(parser.try_parse("-1").ok());
    CHECK(parser.try_parse("2").ok());
    CHECK(outcome(parser, "1") == "unexpected '1', expected '2' or '-'");
}

TEST_CASE("a restriction that cannot be checked is an error") {
    check_says(build_errors("s : !('a' 'b') N"), "this must be one symbol");
    check_says(build_errors("s : a !b | b\na : '1'\nb : '2'"), "!b cannot be checked");
    check_says(build_errors("s : !'1' a '+' | a '-'\na : '1' | '2'"), "both with and without !'1'");
    check_says(build_errors("%inline a\ns : !a N | a\na : '1'"), "'a' is inline");
    check_says(build_errors("s : N !"), "expected a symbol, or several");
    check_says(build_errors("s : N[+F, -F]"), "this flag is named twice");
}

}  // namespace
}  // namespace plyx::test
