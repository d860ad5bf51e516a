#include <doctest/doctest.h>

#include "runtime/glr/random_grammar.hpp"

using namespace glr_test;
using Node = plyx::Tree::Node;

namespace {

// Whether every reading has the tokens of its span as leaves. A token is one character.
bool covers_its_text(Node node) {
    if (node.is_token()) return node.span().size() == 1;
    std::size_t offset = node.span().begin;
    for (const Node child : node.children()) {
        if (node.is_ambiguous()) offset = node.span().begin;
        if (child.span().begin != offset || !covers_its_text(child)) return false;
        offset = child.span().end;
    }
    return offset == node.span().end;
}

}  // namespace

TEST_CASE("on random grammars, a forest has as many trees as a chart parser counts") {
    std::mt19937 random(1);
    std::size_t ambiguous = 0;
    for (int i = 0; i < 500; ++i) {
        const RandomGrammar grammar(random);
        const auto parser = try_parser(grammar.text(), i % 3 == 0, plyx::Algorithm::glr);
        if (!parser) continue;
        for (const std::string& text : all_texts(5)) {
            INFO(grammar.text(), "on '", text, "'");
            const auto result = parser->try_parse(text);
            const double trees = result.ok() ? result.value().readings() : 0;
            REQUIRE(trees == Chart(grammar, text).trees());
            if (trees > 1) ++ambiguous;
            if (trees > 0 && trees < 500) REQUIRE(covers_its_text(result.value().root()));
        }
    }
    CHECK(ambiguous > 300);
}

TEST_CASE("a stretch that is parsed on two stacks gives the tree that LALR gives") {
    std::mt19937 random(2);
    std::size_t compared = 0;
    for (int i = 0; i < 400; ++i) {
        const RandomGrammar grammar(random);
        const bool raw = i % 3 == 0;
        const auto plain =
            try_parser("s : N 'x' A 'y' " + grammar.text(), raw, plyx::Algorithm::lalr);
        if (!plain || !plain->conflicts().empty()) continue;
        const auto forked =
            parser_for("s : p 'x' A 'y' | q 'x' A 'z'  p : N  q : N " + grammar.text(), raw);
        for (const std::string& text : all_texts(6)) {
            const auto expected = plain->try_parse("1x" + text + "y");
            if (!expected.ok()) continue;
            INFO(grammar.text(), "on '", text, "'");
            const plyx::Tree tree = forked.parse("1x" + text + "y");
            REQUIRE(sketch(tree.root()[2]) == sketch(expected.value().root()[2]));
            ++compared;
        }
    }
    CHECK(compared > 150);
}
