// Trees that keep every byte, and the ways through a tree.
#include <doctest/doctest.h>

#include <random>
#include <sstream>
#include <string>

#include "runtime/glr/random_grammar.hpp"
#include "runtime/repair/support.hpp"

using repair_test::load;
using repair_test::shape;
using repair_test::spells;

namespace {

const char* const lists = R"(
t_ignore = ' \n'
t_ignore_COMMENT = '#.*'
t_N = '[0-9]+'
value : N | '[' value*@items ']' | '[' error ']')";

}  // namespace

TEST_CASE("dropped, illegal and deleted text are leaves") {
    const auto parser = load(lists).build_tree({.cache = false, .trivia = true});
    std::ostringstream printed;
    printed << parser.try_parse("# one\n[1 @@[2]]]", {.repair = true}).value();
    CHECK(printed.str() == R"(value
  ignore_COMMENT '# one' (trivia)
  $ignored '\n' (trivia)
  '['
  items: N '1'
  $ignored ' ' (trivia)
  $illegal '@@' (trivia)
  items: value
    '['
    items: N '2'
    ']'
  ']'
  ']' ']' (trivia)
)");
    CHECK(shape(parser.parse("1").root()) == "value(N())");
}

TEST_CASE("a node is found by its offset, and knows its parent") {
    const plyx::Tree tree = load(lists).build_tree({.cache = false}).parse("[1 [2 33]] ");
    CHECK(tree.at(7).text() == "33");
    CHECK(tree.at(5).text() == "[2 33]");
    CHECK(tree.at(7).parent() == tree.at(5));
    CHECK(tree.at(5).parent() == tree.root());
    CHECK(tree.root().parent() == tree.root());
    CHECK(tree.at(99) == tree.root());
}

TEST_CASE("on random grammars, the leaves spell any text, in the same tree as ever") {
    std::mt19937 random(5);
    std::size_t trees = 0;
    for (std::size_t i = 0; i < 120; ++i) {
        const std::string grammar = (i % 2 == 0 ? "%algorithm glr\n" : "") +
                                    std::string("t_ignore = ' '\nt_ignore_DASH = '-'\n") +
                                    "s : A | 'c' A error 'b' A\n" +
                                    glr_test::RandomGrammar(random).text();
        try {
            const auto plain = load(grammar).build_tree({.cache = false});
            const auto whole = load(grammar).build_tree({.cache = false, .trivia = true});
            for (int j = 0; j < 30; ++j) {
                std::string text;
                for (auto size = random() % 8; size > 0; --size) text += "aabbc -@"[random() % 8];
                INFO(grammar, "on '", text, "'");
                const auto result = whole.try_parse(text, {.repair = j % 2 == 0});
                if (!result.has_value()) continue;
                ++trees;
                REQUIRE(spells(result.value()));
                const plyx::Tree bare = plain.try_parse(text, {.repair = j % 2 == 0}).value();
                REQUIRE(bare.readings() == result.value().readings());
                if (bare.root().is_token() || bare.root().is_ambiguous()) continue;
                REQUIRE(shape(result.value().root()) == shape(bare.root()));
            }
        } catch (const plyx::GrammarError&) {
            // It is cyclic, or derives nothing.
        }
    }
    CHECK(trees > 1000);
}
