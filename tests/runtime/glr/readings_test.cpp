// What the ambiguous nodes of a tree hold.
#include <doctest/doctest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/glr/random_grammar.hpp"

using namespace glr_test;
using Node = plyx::Tree::Node;

namespace {

// The one letter by which a RandomGrammar knows the node's symbol.
char letter_of(Node node) {
    return node.is_token() ? node.text()[0] : node.symbol()[0];
}

// Whether the grammar derives the children of each node from its symbol. A node may stand for
// several reductions, since lists merge and nodes with one child collapse.
bool is_derived(const RandomGrammar& grammar, Node node) {
    if (node.is_token()) return true;
    std::string children;
    for (const Node child : node.children()) {
        if (!is_derived(grammar, child)) return false;
        children += letter_of(child);
    }
    const auto derives = [&](const std::string& symbols) {
        return Chart(grammar, symbols).trees(letter_of(node)) > 0;
    };
    if (!node.is_ambiguous()) return derives(children);
    return std::ranges::all_of(children, [&](char reading) { return derives({reading}); });
}

}  // namespace

TEST_CASE("each reading of an ambiguous list is a whole list") {
    const std::string rules = "e : p | e '+' p  p : 'a' | 'b' '+' 'b' | 'b'";
    CHECK(parsed(rules, "a+b+b") == "e{e(a + b + b) | e(a + p(b + b))}");
    CHECK(parsed(rules, "a+a+b+b+a") == "e(e{e(a + a + b + b) | e(a + a + p(b + b))} + a)");
    CHECK(parsed("l : i l | ';'  i : N | 'a' | 'b' | 'a' 'b'", "1 a b 2 3 ;") ==
          "l(1 l{l(i(a b) 2 3 ;) | l(a b 2 3 ;)})");
}

TEST_CASE("an ambiguous list that is kept is not its own only child") {
    const plyx::Source file("g.plyx",
                            "%algorithm glr\n%keep e\n"
                            "s : e ';'  e : p | e '+' p  p : 'a' | 'b' '+' 'b' | 'b'");
    CHECK(sketch(plyx::Spec::load(file).build_tree({.cache = false}).parse("b+b;").root()) ==
          "s(e{e(p(b + b)) | e(b + b)} ;)");
}

TEST_CASE("an ambiguity in a repetition covers only the items that differ") {
    const std::string rules = "s : '[' i* ']'  i : N | 'a' | 'b' | 'a' 'b'";
    CHECK(parsed(rules, "[1 2 a b 3]") == "s([ 1 2 i+{i+(a b) | i(a b)} 3 ])");
    CHECK(parsed(rules, "[1 a b]") == "s([ 1 i+{i+(a b) | i(a b)} ])");
    const auto first = [](Node) { return 0; };
    CHECK(parsed(rules, "[1 2 a b 3]", {.choose = first}) == "s([ 1 2 a b 3 ])");
}

TEST_CASE("no reading of a repetition starts with its separator") {
    CHECK(parsed("s : '[' i+ % ',' ']'  i : N | 'a' | 'b' | 'a' ',' 'b'", "[1,a,b,2]") ==
          "s([ i+ % ','{i+ % ','(1 , a , b) | i+ % ','(1 , i(a , b))} , 2 ])");
}

TEST_CASE("an ambiguity among many options belongs to the rule that has them") {
    const auto parser = parser_for(
        "s : '[' 'c'? 'd'? 'e'? 'f'? 'g'? 'h'? 'i'? x?@first 'j'? y?@second 'k'? z?@third ']'"
        "  x : N  y : N  z : N");
    const plyx::Tree tree = parser.parse("[d 1]");
    CHECK(sketch(tree.root()) == "s{s([ d 1 ]) | s([ d 1 ]) | s([ d 1 ])}");
    std::set<std::string_view> labels;
    for (const Node reading : tree.root().children()) labels.insert(reading[2].label());
    CHECK(labels == std::set<std::string_view>{"first", "second", "third"});
}

TEST_CASE("a long list with an ambiguity at each item takes linear work") {
    const auto parser = parser_for("l : l i | i  i : 'a' | 'b' | 'a' 'b'");
    const std::size_t count = 2000;
    const std::string text = repeated("ab", count);
    // A token earns fewer steps than it takes to copy this list.
    const plyx::Tree all = parser.parse(text, {.max_glr_steps = 500});
    CHECK(all.root().is_ambiguous());

    const auto pair = [](Node node) -> std::size_t {
        CHECK(node[1].span() == node.span());
        return node[0].size() < node[1].size() ? 0 : 1;
    };
    CHECK(parser.parse(text, {.choose = pair, .max_glr_steps = 500}).root().size() == count);

    const auto all_but_last = [&](Node node) {
        return node.span().end == text.size() ? std::nullopt : std::optional(pair(node));
    };
    const plyx::Tree last = parser.parse(text, {.choose = all_but_last});
    CHECK(last.root()[0].size() + last.root()[1].size() == 2 * count + 1);
}

TEST_CASE("on random grammars, every node of every reading is one that the grammar derives") {
    std::mt19937 random(3);
    std::size_t ambiguous = 0;
    for (int i = 0; i < 300; ++i) {
        const RandomGrammar grammar(random);
        const auto parser = try_parser(grammar.text(), /*raw=*/false, plyx::Algorithm::glr);
        if (!parser) continue;
        for (const std::string& text : all_texts(5)) {
            const auto result = parser->try_parse(text);
            if (!result.ok() || result.value().readings() > 50) continue;
            INFO(grammar.text(), "on '", text, "': ", sketch(result.value().root()));
            REQUIRE(is_derived(grammar, result.value().root()));
            if (result.value().readings() > 1) ++ambiguous;
        }
    }
    CHECK(ambiguous > 150);
}

TEST_CASE("on random grammars, choosing gives a tree that the grammar derives, and no ambiguity") {
    std::mt19937 random(4);
    std::size_t choices = 0;
    for (int i = 0; i < 200; ++i) {
        const RandomGrammar grammar(random);
        const auto parser = try_parser(grammar.text(), /*raw=*/false, plyx::Algorithm::glr);
        if (!parser) continue;
        const auto any = [&](Node node) {
            REQUIRE(is_derived(grammar, node));
            ++choices;
            return random() % node.size();
        };
        for (const std::string& text : all_texts(4)) {
            INFO(grammar.text(), "on '", text, "'");
            const auto result = parser->try_parse(text, {.choose = any});
            if (!result.ok()) continue;
            REQUIRE(result.value().readings() == 1);
            REQUIRE(is_derived(grammar, result.value().root()));
        }
    }
    CHECK(choices > 100);
}
