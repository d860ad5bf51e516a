// `error` rules and failing actions under GLR.
#include <doctest/doctest.h>

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "runtime/glr/random_grammar.hpp"

using namespace glr_test;
using plyx::Algorithm;

namespace {

std::string described(const plyx::Tree& tree) {
    std::string text = sketch(tree.root());
    tree.walk([&](plyx::Tree::Node node) {
        text += ' ' + std::to_string(node.span().begin) + '-' + std::to_string(node.span().end);
    });
    return text;
}

std::string described(const std::string& value) {
    return value;
}

// All that a caller can see of a parse.
template <class T>
std::string outcome_of(const plyx::Result<T>& result) {
    std::string text = result.has_value() ? described(result.value()) : "no value";
    for (const plyx::Diagnostic& error : result.diagnostics()) text += '\n' + error.render();
    return text + (result.incomplete() ? "incomplete" : "");
}

// The tree, with the text of each `error` in it, and then the column of each error.
std::string recovered(const std::string& rules, const std::string& text,
                      Algorithm algorithm = Algorithm::glr) {
    const auto result = parser_for(rules, /*raw=*/false, algorithm).try_parse(text);
    std::string outcome = result.has_value() ? sketch(result.value().root()) : "no tree";
    if (result.has_value()) {
        result.value().walk([&](plyx::Tree::Node node) {
            if (!node.is_error()) return;
            outcome.replace(outcome.find("error()"), 7, "error[" + std::string(node.text()) + ']');
        });
    }
    for (const plyx::Diagnostic& error : result.diagnostics())
        outcome += " !" + std::to_string(error.column);
    return outcome;
}

// Its actions log their rules and spans. One that makes a node of the text `bb` fails.
plyx::Parser<std::string> logging_parser(const RandomGrammar& grammar, Algorithm algorithm,
                                         std::string& log) {
    plyx::Spec g;
    g.algorithm(algorithm);
    g.rule(grammar.text(), [&log](plyx::Production& p, plyx::Control& control) {
        std::string children;
        for (std::size_t i = 1; i <= p.size(); ++i)
            children += p[i].is_token() ? std::string(p[i].text()) : p[i].take<std::string>();
        if (children == "bb") control.fail("two of b");
        log += p.symbol() + std::to_string(p.span().end);
        return p.symbol() + '(' + children + ')';
    });
    return g.build<std::string>({.cache = false});
}

// Both stacks live until the last token.
const std::string open_fork = "top : x list 'y' | w list 'z'  x : '<'  w : '<'  ";

}  // namespace

TEST_CASE("a statement that is complete before an error is kept") {
    const std::string rest = "| N ';' | error ';'  block : '{' st* '}'";
    const std::string braced = "file : st*  st : 'if' N block ['else' block] " + rest;
    CHECK(recovered(braced, "if 1 { 2; } ; 3;") ==
          "file(st(if 1 block({ st(2 ;) })) st(error[] ;) st(3 ;)) !13");
    const std::string dangling = "file : st*  st : 'if' N st ['else' st] | block " + rest;
    for (const char* text : {"if 1 { 2; } ; 3;", "if 1 if 2 3; } ; 4;", "if 1 2; else } ; 3;"})
        CHECK(recovered(dangling, text) == recovered(dangling, text, Algorithm::lalr));
}

TEST_CASE("under a fork too, a statement that is complete before an error is kept") {
    CHECK(recovered(open_fork + "list : st+  st : 'if' N ['else' N] | error ';'", "< if 1 ; z") ==
          "top(< list(st(if 1) st(error[] ;)) z) !8");
}

TEST_CASE("every stack that can shift `error` goes on") {
    const std::string rules = open_fork + "list : st+  st : N ';' | error ';'";
    CHECK(recovered(rules, "< 1; 2 2; 3; y") ==
          "top(< list(st(1 ;) st(error[2 2] ;) st(3 ;)) y) !8");
    CHECK(recovered(rules, "< 1; 2 2; 3; z") ==
          "top(< list(st(1 ;) st(error[2 2] ;) st(3 ;)) z) !8");
}

TEST_CASE("recovery goes on with the stack that loses the least") {
    for (const char* order : {"a | b", "b | a"}) {
        const std::string rules = "file : st+  st : error ';' | " + std::string(order) +
                                  "  a : x N N N ';'  b : w N (N | error) ';'  x : '<'  w : '<'";
        CHECK(recovered(rules, "< 1 < ; < 1 2 3;") == "file(b(< 1 error[<] ;) a(< 1 2 3 ;)) !5");
    }
}

TEST_CASE("recovery does not go back into a block that the fork has closed") {
    const std::string rules =
        "file : st+  st : N ';' | error ';' | x '.' '.' 'y' | w '.' '.' 'z'"
        "  x : '{' st+ '}'  w : '{' st+ '}'";
    CHECK(recovered(rules, "{ 1; } . ; 2;") == "file(st(error[{ 1; } .] ;) st(2 ;)) !10");
}

TEST_CASE("an error that hides which reading was meant is not reported as an ambiguity") {
    plyx::Spec g;
    g.algorithm(Algorithm::glr);
    g.rule("s : x '(' ('y' | error) ')'", [](plyx::Skip) { return 1; });
    g.rule("s : w '(' ('z' | error) ')'", [](plyx::Skip) { return 2; });
    g.rule("x : '<'  w : '<'", [] {});
    const auto result = g.build<int>({.cache = false}).try_parse("<(<)");
    CHECK(result.diagnostics().size() == 1);
    CHECK(result.value() == 1);
}

TEST_CASE("an action that fails under a fork loses no more text than it does under LALR") {
    const auto parse = [](const char* top, Algorithm algorithm, const char* text) {
        plyx::Spec g;
        g.algorithm(algorithm);
        g.ignore(" ");
        g.token<std::uint8_t>("N", "[0-9]+");
        g.token("W", "[a-v]", [](plyx::Lexeme& t) { return std::string(t.text()) + '.'; });
        g.rule(top, [](plyx::Skip, std::string list) { return list; });
        g.rule("x : '<'  w : '<'", [] {});
        g.rule("list :", [] { return std::string(); });
        g.rule("list : list st", [](std::string list, std::string st) { return list + st; });
        g.rule("st : N W ';'", [](std::uint8_t n, std::string word, plyx::Control& control) {
            if (n == 0) control.fail("zero");
            return word;
        });
        g.rule("st : error ';'", [] { return std::string("?"); });
        return outcome_of(g.build<std::string>({.cache = false}).try_parse(text));
    };
    for (const char* text : {"< 1a; 0b; 2c; 3d; 0e; 4f; 5g; z", "< 1a; 999b; 2c; z"}) {
        const std::string forked = parse("top : x list 'y' | w list 'z'", Algorithm::glr, text);
        CHECK(forked == parse("top : w list 'z'", Algorithm::lalr, text));
        CHECK(forked.starts_with("a.?"));
    }
}

TEST_CASE("on random grammars with no conflict, GLR agrees with LALR on every input") {
    std::mt19937 random(5);
    const auto first = [](plyx::Tree::Node) { return 0; };
    std::size_t recoveries = 0;
    for (int i = 0; i < 150; ++i) {
        const RandomGrammar grammar(random, "aabb!");
        const auto lalr = try_parser(grammar.text(), /*raw=*/false, Algorithm::lalr);
        const auto glr = try_parser(grammar.text(), /*raw=*/false, Algorithm::glr);
        if (!lalr || !glr || !lalr->conflicts().empty()) continue;
        std::string log;
        const auto lalr_actions = logging_parser(grammar, Algorithm::lalr, log);
        const auto glr_actions = logging_parser(grammar, Algorithm::glr, log);
        for (const std::string& text : all_texts(4)) {
            INFO(grammar.text(), "on '", text, "'");
            const plyx::Options options{.repair = random() % 8 == 0};
            const auto tree = lalr->try_parse(text, options);
            REQUIRE(outcome_of(glr->try_parse(text, options)) == outcome_of(tree));
            if (!options.repair && tree.has_value() && !tree.ok()) ++recoveries;

            const auto run = [&](const plyx::Parser<std::string>& parser,
                                 const plyx::Options& with) {
                const std::string outcome = outcome_of(parser.try_parse(text, with));
                return outcome + std::exchange(log, "");
            };
            const std::string expected = run(lalr_actions, options);
            REQUIRE(run(glr_actions, options) == expected);
            REQUIRE(run(glr_actions, {.repair = options.repair, .choose = first}) == expected);
        }
    }
    CHECK(recoveries > 100);
}

TEST_CASE("on random grammars, an error under a fork is recovered from as LALR does") {
    std::mt19937 random(6);
    std::size_t recoveries = 0;
    for (int i = 0; i < 200; ++i) {
        const RandomGrammar grammar(random, "aabb!");
        const std::string rest = "'(' A ')' 'z'  w : '<'  " + grammar.text();
        const auto lalr = try_parser("top : w " + rest, /*raw=*/false, Algorithm::lalr);
        const auto glr = try_parser("top : x '(' A ')' 'y'  x : '<'  top : w " + rest,
                                    /*raw=*/false, Algorithm::glr);
        if (!lalr || !glr || !lalr->conflicts().empty()) continue;
        for (const std::string& inner : all_texts(4)) {
            const std::string text = "<( " + inner + " )z";
            INFO(grammar.text(), "on '", text, "'");
            const auto expected = lalr->try_parse(text);
            REQUIRE(outcome_of(glr->try_parse(text)) == outcome_of(expected));
            if (expected.has_value() && !expected.ok()) ++recoveries;
        }
    }
    CHECK(recoveries > 100);
}
