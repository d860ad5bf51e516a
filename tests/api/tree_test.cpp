// The automatic tree.
#include <map>
#include <sstream>
#include <stdexcept>

#include "common/language.hpp"

namespace plyx::test {
namespace {

std::string shape(const std::string& rules, std::string_view input, bool raw = false) {
    return shape_of(
        spec_of("t_N = r'\\d'\n" + rules).build_tree({.raw_tree = raw}).try_parse(input).value());
}

std::string printed(const Tree& tree, Tree::Format format) {
    std::ostringstream out;
    tree.print(out, format);
    return out.str();
}

TEST_CASE("single children collapse, unless they are kept or the tree is raw") {
    const std::string rules = "s : a '=' a\na : b\nb : N\n";
    CHECK(shape(rules, "1=2") == "(s 1 = 2)");
    CHECK(shape(rules + "%keep b", "1=2") == "(s (b 1) = (b 2))");
    CHECK(shape(rules, "1=2", true) == "(s (a (b 1)) = (a (b 2)))");
}

TEST_CASE("lists merge from either side, and operators do not") {
    CHECK(shape("l : l ',' N | N", "1,2,3") == "(l 1 , 2 , 3)");
    CHECK(shape("l : i l |\ni : N | '(' l ')'", "1(23)()") == "(l 1 (i ( (l 2 3) )) (i ( (l) )))");
    CHECK(shape("l : l ',' N | N", "1") == "1");
    CHECK(shape("l : l ',' N | N", "1,2", true) == "(l (l 1) , 2)");
    CHECK(shape("%left '+'\ne : e '+' t | t\nt : N", "1+2+3") == "(e (e 1 + 2) + 3)");
    CHECK(shape("e : e '!' | '(' e ')' | N", "1!!") == "(e (e 1 !) !)");
}

TEST_CASE("the items of EBNF stand among their parent's children") {
    const std::string rules = "s : '[' (N | s)* % ',' ']' ('!' N)?";
    CHECK(shape(rules, "[1,[],[2]]!3") == "(s [ 1 , (s [ ]) , (s [ 2 ]) ] ! 3)");
    CHECK(shape(rules, "[1,2]", true) == "(s [ 1 , 2 ])");
}

TEST_CASE("recovery leaves an error node, and drops the unfinished list") {
    CHECK(shape("s : ('(' N* ')' | error ';')*", "(1)(23;(4)") == "(s ( 1 ) (error) ; ( 4 ))");
}

TEST_CASE("a tree outlives its input and its parser, and prints three ways") {
    const Tree tree = spec_of("t_ignore = '\\n'\nt_S = '\"é'\ns : '+' S")
                          .build_tree()
                          .parse(std::string_view(std::string("+\n\"é")));
    CHECK(tree.root()[1].span() == Span{2, 5});
    CHECK(printed(tree, Tree::Format::text) == "s\n  '+'\n  S '\"é'\n");
    CHECK(printed(tree, Tree::Format::json) ==
          R"({"symbol":"s","children":[{"symbol":"'+'","text":"+","offset":0,"line":1,"column":1},)"
          R"({"symbol":"S","text":"\"é","offset":2,"line":2,"column":1}]})"
          "\n");
    CHECK(printed(tree, Tree::Format::dot).find(R"(n2 [label="S '\"é'", shape=box];)") !=
          std::string::npos);
    static_assert(sizeof(detail::NodeData) <= 24);
}

TEST_CASE("a node's ids stand for its symbol and its label") {
    const Spec spec = spec_of(R"(
        t_ignore = ' '
        t_ignore_COMMENT = '#'
        t_N = '[0-9]'
        s : pair<N>@first pair<'x'>@rest call@rest call@rest
        pair<X> : X X
        call : '(' ')' | '[' ']' -> call)");
    for (const bool trivia : {false, true}) {
        const Parser<Tree> parser = spec.build_tree({.trivia = trivia});
        const Tree tree = parser.try_parse("1 2 # x x ? ( ) [ ] ]", {.repair = true}).value();
        std::map<std::size_t, std::string> symbols;
        tree.walk([&](const Tree::Node& node) {
            CHECK(node.id() == parser.id(node.symbol()));
            CHECK(symbols.emplace(node.id(), node.symbol()).first->second == node.symbol());
            CHECK(node.label_id() == (node.label().empty() ? 0 : parser.label_id(node.label())));
        });
        CHECK(symbols.size() == (trivia ? 12 : 9));
        CHECK(parser.id("N") == parser.lexer().id("N"));
        CHECK(tree.root().field(parser.label_id("first"))->text() == "1 2");
        CHECK(tree.root().fields(parser.label_id("rest")).size() == 3);
        CHECK_THROWS_AS(tree.root().field(0), std::out_of_range);
        check_says(errors_of([&] { parser.id("cal"); }), "did you mean 'call'?");
        check_says(errors_of([&] { parser.label_id("frist"); }), "did you mean 'first'?");
    }
}

TEST_CASE("a million nested brackets, and a million items, need no recursion") {
    constexpr std::size_t count = 1'000'000;
    const Tree deep = spec_of("s : '(' s ')' |")
                          .build_tree()
                          .parse(std::string(count, '(') + std::string(count, ')'));
    std::size_t nodes = 0;
    deep.walk([&](Tree::Node) { ++nodes; });
    CHECK(nodes == 3 * count + 1);
    CHECK(printed(deep, Tree::Format::json)
              .ends_with(R"("column":2000000}]})"
                         "\n"));
    for (const char* list : {"s : 'x' s | 'x'", "s : s 'x' | 'x'"}) {
        CHECK(spec_of(list).build_tree().parse(std::string(count, 'x')).root().size() == count);
    }
    const Tree tall = spec_of("s : '(' s ')' |")
                          .build_tree()
                          .parse(std::string(101, '(') + std::string(101, ')'));
    CHECK(printed(tall, Tree::Format::text).find(std::string(200, ' ') + "[101] s\n") !=
          std::string::npos);
}

}  // namespace
}  // namespace plyx::test
