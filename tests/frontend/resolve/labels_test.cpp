#include <algorithm>
#include <regex>
#include <sstream>

#include "support.hpp"

namespace plyx::test {
namespace {

// "(sum left=1 + right=2)"
std::string labelled_shape(Tree::Node node) {
    const std::string label = node.label().empty() ? "" : std::string(node.label()) + '=';
    if (node.is_token()) return label + std::string(node.text());
    std::string text = label + '(' + node.symbol();
    for (const Tree::Node child : node.children()) text += ' ' + labelled_shape(child);
    return text + ')';
}

// The tree is the same under a fork of GLR, and labels change neither its shape nor the tables.
std::string labelled(const std::string& rules, const std::string& input) {
    const std::string file = "t_N = '[0-9]'\nt_W = '[a-z]'\n" + rules;
    const auto parser = spec_of(file).build_tree();
    const auto plain = spec_of(std::regex_replace(file, std::regex("@\\w+"), "")).build_tree();
    CHECK(parser.conflicts().empty());
    CHECK(parser.states().size() == plain.states().size());
    CHECK(shape_of(parser.parse(input)) == shape_of(plain.parse(input)));

    std::string shape = labelled_shape(parser.parse(input).root());
    const std::string forked =
        "%algorithm glr\ntop : one s '!' | other s '?'\none :\nother :\n" + file;
    const std::string inner =
        labelled_shape(spec_of(forked).build_tree().parse(input + '!').root()[1]);
    CHECK(inner.substr(inner.size() - std::min(inner.size(), shape.size())) == shape);
    return shape;
}

TEST_CASE("a label names a child, or the unquoted items of a group or a repetition") {
    CHECK(labelled("s : W@name '='@sign N", "a=1") == "(s name=a sign== 1)");
    CHECK(labelled("s : (W ':' N)@x N+ % ','@y", "a:12,3") == "(s x=a : x=1 y=2 , y=3)");
    CHECK(labelled("s : N ('+' | '-' | '*' '*')*@op", "1+**-") == "(s 1 op=+ * * op=-)");
    CHECK(labelled("s : [N+ % W ','?]@items", "1a2,") == "(s items=1 a items=2 ,)");
    CHECK(labelled("s : ((W@key '=' N*@values)+ ';')*", "a=12b=;c=3;") ==
          "(s key=a = values=1 values=2 key=b = ; key=c = values=3 ;)");
}

TEST_CASE("repetitions with different labels still share a helper") {
    const std::string rules = "s : (W@a N)+ '.' | (W N@b)+ ';' | (W N)+@c ':' | (W N)+ '/'";
    CHECK(labelled(rules, "a1b2.") == "(s a=a 1 a=b 2 .)");
    CHECK(labelled(rules, "a1b2;") == "(s a b=1 b b=2 ;)");
    CHECK(labelled(rules, "a1:") == "(s c=a c=1 :)");
    CHECK(labelled(rules, "a1/") == "(s a 1 /)");
}

TEST_CASE("a child that gives way hands its label on, and the outer label wins") {
    CHECK(labelled("s : t@outer t t*\nt : u\nu : N@inner", "123") == "(s outer=1 inner=2 inner=3)");
    CHECK(labelled("s : (N@inner W)@outer", "1a") == "(s outer=1 outer=a)");
    CHECK(labelled("s : N@alone", "1") == "1");
    CHECK(labelled("s : s@left '+' N@right | N", "1+2") == "(s left=1 + right=2)");
    CHECK(labelled("s : l@all '.'\nl : N@one l | N@last", "123.") ==
          "(s all=(l one=1 one=2 last=3) .)");
}

TEST_CASE("labels pass through templates and inline rules") {
    CHECK(labelled("%inline op\ns : N op@op N\nop : '+' | '-'", "1-2") == "(s 1 op=- 2)");
    CHECK(labelled("%inline pair\ns : pair* '.' pair@last\npair : W@key '=' N+@value | '-' N@bare",
                   "a=12b=3.-4") == "(s key=a = value=1 value=2 key=b = value=3 . - last=4)");
    const std::string calls = "s : W@callee '(' commas<N>@args ')'\ncommas<X> : X@item+ % ','";
    CHECK(labelled(calls, "f(1)") == "(s callee=f ( args=1 ))");
    CHECK(labelled(calls, "f(1,2)") == "(s callee=f ( args=(commas item=1 , item=2) ))");
}

TEST_CASE("a named node never collapses or merges") {
    CHECK(labelled("s : N -> number", "1") == "(number 1)");
    CHECK(labelled("s : t t\nt : '.' u\nu : -> none | N", "..1") == "(s (t . (none)) (t . 1))");
    CHECK(labelled("s : s@of '(' ')' -> call | W", "f()()") == "(call of=(call of=f ( )) ( ))");
    CHECK(labelled("s : s '(' ')' -> call | s '.' W | W", "a.b.c().d.e") ==
          "(s (call (s a . b . c) ( )) . d . e)");
    CHECK(labelled("s : '-' s -> minus | N ',' s | N", "1,2,-3,4") ==
          "(s 1 , 2 , (minus - (s 3 , 4)))");
}

TEST_CASE("a node finds its children by label, and JSON shows the labels") {
    const auto parser = spec_of("t_N = '[0-9]'\ns : N@first '+' N*@rest").build_tree();
    const Tree tree = parser.parse("1+23");
    CHECK(tree.root().field("first")->text() == "1");
    CHECK(!parser.parse("1+").root().field("rest"));
    check_says(errors_of([&] { tree.root().field("firts"); }), "did you mean 'first'?");
    check_says(errors_of([&] { tree.root().fields("last"); }), "has no label 'last'");
    CHECK(tree.root().fields("rest").size() == 2);
    std::ostringstream json;
    tree.print(json, Tree::Format::json);
    CHECK(json.str().find(R"({"symbol":"N","field":"first","text":"1")") != std::string::npos);
    CHECK(sizeof(detail::NodeData) == 20);
}

TEST_CASE("a loop over the children or the fields of a temporary tree keeps it alive") {
    const auto parser = spec_of("t_N = '[0-9]'\ns : t '.'\nt : N@first N*@rest").build_tree();
    std::string seen;
    for (const Tree::Node node : parser.parse("12.").root().children()) seen += node.text();
    for (const Tree::Node node : parser.parse("34.").root()[0].children()) seen += node.text();
    for (const Tree::Node node : parser.parse("056.").root()[0].fields("rest")) seen += node.text();
    CHECK(seen == "12.3456");
}

TEST_CASE("a node of a temporary tree keeps that tree alive") {
    const auto parser = spec_of("t_N = '[0-9]'\ns : t '.'\nt : N@first N*@rest").build_tree();
    std::vector<Tree::Node> nodes{parser.parse("12.").root(), parser.parse("34.").root()[0],
                                  parser.try_parse("56.").value().at(1).parent(),
                                  *parser.parse("78.").root()[0].field("rest")};
    parser.parse("90.").walk([&](const Tree::Node& node) {
        if (node.label() == "first") nodes.push_back(node);
    });
    std::string seen;
    for (const Tree::Node& node : nodes) seen.append(node.text()).append(" ");
    CHECK(seen == "12. 34 56 8 9 ");
    CHECK(parser.parse("12.").root().symbol() == "s");
}

TEST_CASE("a misplaced label or name is a mistake of notation") {
    CHECK(places_of(refusal_of("s : 'a'@x@y")) == "1:11 notation");
    CHECK(places_of(refusal_of("s : 'a'@ 'b'")) == "1:9 notation");
    check_says(refusal_of("s : 'a'+@x % ','"), "follows its separator");
    check_says(refusal_of("s : 'a'@x // why"), "a comment starts with '#'");
    check_says(refusal_of("s : 'a' -> x 'b'"), "`-> x` must end its alternative");
    check_says(refusal_of("s : ('a' -> x | 'b')"), "move it out of the group");
}

}  // namespace
}  // namespace plyx::test
