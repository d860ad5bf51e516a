// GLR in a parser that has actions.
#include <doctest/doctest.h>

#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "runtime/glr/random_grammar.hpp"

using namespace glr_test;

namespace {

// Its actions make what `sketch` makes of a raw tree.
plyx::Spec sketching(const RandomGrammar& grammar) {
    plyx::Spec g;
    g.algorithm(plyx::Algorithm::glr);
    g.rule(grammar.text(), [](plyx::Production& p) {
        std::string children;
        for (std::size_t i = 1; i <= p.size(); ++i) {
            if (i > 1) children += ' ';
            children += p[i].is_token() ? std::string(p[i].text()) : p[i].take<std::string>();
        }
        return p.symbol() + '(' + children + ')';
    });
    return g;
}

std::string tokens_in_brackets(plyx::Tree::Node node) {
    if (node.is_token()) return std::string(node.text());
    std::string text;
    for (const plyx::Tree::Node child : node.children()) text += tokens_in_brackets(child);
    return '(' + text + ')';
}

}  // namespace

TEST_CASE("on random grammars, actions give what walking the tree gives") {
    std::mt19937 random(7);
    std::size_t values = 0;
    std::size_t ambiguous = 0;
    for (std::size_t i = 0; i < 200; ++i) {
        const RandomGrammar grammar(random);
        const auto trees = try_parser(grammar.text(), /*raw=*/true, plyx::Algorithm::glr);
        if (!trees) continue;
        const auto typed = sketching(grammar).build<std::string>({.cache = false});
        const auto last = [](plyx::Tree::Node node) { return std::optional(node.size() - 1); };
        for (const std::string& text : all_texts(4)) {
            INFO(grammar.text(), "on '", text, "'");
            const auto tree = trees->try_parse(text);
            const auto value = typed.try_parse(text);
            REQUIRE(value.ok() == (tree.ok() && tree.value().readings() == 1));
            if (value.ok()) {
                REQUIRE(value.value() == sketch(tree.value().root()));
                ++values;
            } else if (tree.ok()) {
                REQUIRE(value.diagnostics().at(0).code == "ambiguous");
                REQUIRE(typed.parse(text, {.choose = last}) ==
                        sketch(trees->parse(text, {.choose = last}).root()));
                ++ambiguous;
            }
        }
    }
    CHECK(values > 200);
    CHECK(ambiguous > 50);
}

TEST_CASE("`choose` sees the same nodes as in a tree parser") {
    plyx::Spec g;
    g.algorithm(plyx::Algorithm::glr);
    g.token<int>("N", "[0-9]");
    g.rule("e : e '-' e", [](int a, int b) { return a - b; });
    g.rule("e : N | '(' e ')'");
    std::vector<std::string> seen[2];
    const auto noting = [](std::vector<std::string>& notes) {
        return plyx::Options{.choose = [&notes](plyx::Tree::Node node) {
            notes.push_back(tokens_in_brackets(node));
            return std::optional<std::size_t>(0);
        }};
    };
    CHECK(g.build<int>({.cache = false}).parse("(9-1)-2-3", noting(seen[0])) == 3);
    g.build_tree({.cache = false}).parse("(9-1)-2-3", noting(seen[1]));
    CHECK(seen[0] == seen[1]);
    CHECK(seen[0].size() == 1);
}

TEST_CASE("only the reading that is left runs its actions, with the values of the callbacks") {
    using Value = std::unique_ptr<std::string>;
    std::string log;
    plyx::Spec g;
    g.algorithm(plyx::Algorithm::glr);
    g.token("D", "[0-9]",
            [](plyx::Lexeme& digit) { return std::make_unique<std::string>(digit.text()); });
    g.rule("all : s*", [](plyx::Skip) {});
    g.rule("s : a D D '!' | b D D '?'",
           [&](plyx::Skip, Value one, Value two) { log += *one + (two ? *two : "_"); });
    g.rule("a : 'x'", [&] { log += 'a'; });
    g.rule("b : 'x'", [&] { log += 'b'; });
    const auto parser = g.build({.cache = false});
    parser.parse("x12?x34!");
    CHECK(log == "b12a34");
    log.clear();
    CHECK(parser.try_parse("x12x").diagnostics().at(0).expected.size() == 2);
    CHECK(log.empty());
    CHECK(parser.try_parse(repeated("x12?", 50) + "x3!x56?", {.repair = true}).has_value());
    CHECK(log == repeated("b12", 50) + "a3_b56");
}
