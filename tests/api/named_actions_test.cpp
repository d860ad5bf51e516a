// Actions by name, declared types, variants and comments: for a loaded grammar and for docstrings.
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

#include "common/language.hpp"

namespace plyx::test {
namespace {

Spec calculator(const std::string& more = "") {
    Spec g = spec_of(R"(t_ignore = ' '
t_NUMBER = '[0-9]+'
%left '+' '-'
expr : expr@left ('+' | '-')@op expr@right -> binary
     | NUMBER -> number
     | '(' expr ')' -> group
)" + more);
    g.tokens<int>("NUMBER");
    return g;
}

int binary(int a, std::string_view op, int b) {
    return op == "+" ? a + b : a - b;
}

template <class T = int>
std::vector<Diagnostic> build_errors(const Spec& g) {
    return errors_of([&] { g.build<T>(); });
}

TEST_CASE("an action is given by a `-> name`, or by the name of its rule") {
    for (const char* name : {"binary", "expr"}) {
        Spec g = calculator();
        g.action(name, binary);
        const auto parser = g.build<int>();
        CHECK(parser.warnings().empty());
        CHECK(parser.parse("7 - (2 + 1)") == 4);
    }
}

TEST_CASE("a rule's name stands for the alternatives that have no other action, in any order") {
    Spec g;
    g.token<int>("N", "[0-9]");
    g.action("s", [](int n) { return n; });
    g.rule("s : 'a' N | 'b' N -> twice | 'c' N -> double | 'd' N | 'e' N -> twice");
    g.rule("s : 'f' N", [](int n) { return n + 1; });
    g.action("twice double", [](int n) { return 2 * n; });
    g.action("s : 'd' N", [](int n) { return -n; });
    std::string results;
    const auto parser = g.build<int>();
    for (const char* text : {"a3", "b3", "c3", "d3", "e3", "f3"})
        results += std::to_string(parser.parse(text)) + ' ';
    CHECK(results == "3 6 6 -3 6 4 ");
}

TEST_CASE("a template and one of its instances take actions by name") {
    Spec g;
    g.token<int>("N", "[0-9]");
    g.token("W", "[a-z]");
    g.rule("s : list<W> list<N>", [](int words, int first) { return words * first; });
    g.rule("list<X> : '[' X* ']'");
    g.action("list", [](const std::vector<Skip>& all) { return static_cast<int>(all.size()); });
    g.action("list< N >", [](const std::vector<int>& all) { return all.at(0); });
    CHECK(g.build<int>().parse("[ab][79]") == 14);
}

TEST_CASE("a name that is unknown, taken or ambiguous is an error") {
    Spec g = calculator();
    g.action("binry", binary);
    check_says(build_errors(g), "there is no rule or `-> name` 'binry'");
    check_says(build_errors(g), "did you mean 'binary'?");

    g = calculator();
    g.action("binary", binary);
    g.action("binary", binary);
    CHECK(build_errors(g).at(0).code == "two-actions");

    g = spec_of("s : 'a'");
    g.action("s", [] {});
    g.action("s", [] {});
    CHECK(build_errors<void>(g).at(0).code == "two-actions");

    g = spec_of("s : call 'a' -> call\ncall : 'b'");
    g.action("call", [](Production&) {});
    CHECK(build_errors<void>(g).at(0).code == "ambiguous-name");
}

TEST_CASE("a new alternative that would lose its meaning without an action is an error") {
    for (const char* added : {"| '-' expr -> negate", "| 'abs' '(' expr ')' -> abs",
                              "| '[' expr ',' expr ']'", "| 'pi'"}) {
        CAPTURE(added);
        Spec g = calculator(added);
        g.action("binary", binary);
        check_says(build_errors(g), "needs an action");
    }
    Spec g = spec_of("step : 'run' -> run | 'wait' ';' -> wait");
    g.action("run", [] {});
    CHECK(places_of(g.build().warnings()) == "1:23 no-action");
}

TEST_CASE("an alternative that passes on its own rule and drops an operator needs an action") {
    const auto errors_with = [](const std::string& alternative) {
        Spec g;
        g.token<int>("N", "[0-9]");
        g.rule("e : N | " + alternative);
        CHECK(build_errors<void>(g).empty());
        return build_errors(g);
    };
    for (const char* wrong : {"'-' e", "e '!'", "('-' | '~') e", "'not' '!' e", "e '!'+", "',' e",
                              "e '!' ';'", "('-' e)", "'-' e ')'?"}) {
        CAPTURE(wrong);
        check_says(errors_with(wrong), "needs an action: without one it passes on the inner 'e'");
    }
    for (const char* right : {"'(' e ')'", "e ','", "e (',' | ';')", "e ';'+", "e error '.'"}) {
        CAPTURE(right);
        CHECK(errors_with(right).empty());
    }
}

TEST_CASE("a restated production may leave labels and names out, but not change them") {
    const auto errors_with = [](const char* restated) {
        Spec g = spec_of("t_N = '[0-9]'\ns : N@left '-' (N '.')*@right -> pair");
        g.action(restated, [](Skip, Skip) { return 0; });
        return build_errors(g);
    };
    for (const char* right : {"s : N '-' (N '.')*", "s : N@left '-' (N '.')*@right -> pair",
                              "s : N '-' (N@right '.')*"})
        CHECK(errors_with(right).empty());
    check_says(errors_with("s : N@left '-' (N '.')*@other"), "does not have the label 'other'");
    check_says(errors_with("s : N@right '-' (N '.')*@left"), "does not have the label 'right'");
    check_says(errors_with("s : N '-' (N@left '.')*"), "it has `N@left '-' (N '.')*@right");
    check_says(errors_with("s : N '-' (N '.')* -> couple"), "is not named 'couple'");
}

struct Field {
    std::string name;
};
using Block = std::unique_ptr<int>;
using Member = std::variant<Field, Block>;

Spec members() {
    Spec g;
    g.ignore(" ");
    g.token("W", "[a-z]+");
    g.token<int>("N", "[0-9]+");
    g.rule("field : W ';'", [](std::string name) { return Field{std::move(name)}; });
    g.rule("block : '{' N '}'", [](int n) { return std::make_unique<int>(n); });
    g.start("all");
    return g;
}

std::string described(const std::vector<Member>& all) {
    std::string text;
    for (const Member& one : all)
        text += one.index() == 0 ? std::get<0>(one).name : std::to_string(*std::get<1>(one));
    return text;
}

TEST_CASE("a rule that is declared to be a variant needs no action") {
    Spec g = members();
    g.rule("all : member*", described);
    g.rule("member : field | block | '(' member ')'");
    check_says(build_errors<std::string>(g), "type<std::variant<...>>(\"member\")");
    g.type<Member>("member");
    CHECK(g.build<std::string>().parse("a; {1} (b;) ({2})") == "a1b2");
}

TEST_CASE("a choice of different types arrives as a variant") {
    Spec g = members();
    g.rule("all : (field | block)*", described);
    CHECK(g.build<std::string>().parse("a; {1} b;") == "a1b");

    g = members();
    using Value = std::variant<std::string, std::monostate, int, std::vector<Field>,
                               std::tuple<int, std::string_view>>;
    g.rule("all : ('null' | W | N | '[' field* ']' | N ':' W | )",
           [](Located<Value> value) { return value.value.index(); });
    const auto parser = g.build<std::size_t>();
    std::string indexes;
    for (const char* text : {"null", "a", "1", "[a; b;]", "[]", "1:a", ""})
        indexes += std::to_string(parser.parse(text));
    CHECK(indexes == "1023341");
}

TEST_CASE("two repetitions in a choice each find their own vector") {
    Spec g = members();
    g.rule("all : (field+ | block+) '.' (field+ | block+)", [](Production& p) {
        using Lists = std::variant<std::vector<Field>, std::vector<Block>>;
        return p[1].take<Lists>().index() * 10 + p[3].take<Lists>().index();
    });
    CHECK(g.build<std::size_t>().parse("{1} {2} . a;") == 10);
}

TEST_CASE("the actions of a variant's rule return its alternatives, and variants flatten") {
    using Item = std::variant<int, Block, Field>;
    Spec g = members();
    g.type<Member>("member");
    g.type<Item>("all");
    g.inline_rules("member");
    g.rule("member : field");
    g.rule("member : '#' N", [](int n) { return std::make_unique<int>(n); });
    g.rule("all : member | N");
    g.rule("all : '!' block", [](Block block) { return Member(std::move(block)); });
    const auto parser = g.build<Item>();
    CHECK(std::get<Field>(parser.parse("a;")).name == "a");
    CHECK(*std::get<Block>(parser.parse("#5")) == 5);
    CHECK(*std::get<Block>(parser.parse("!{6}")) == 6);
    CHECK(std::get<int>(parser.parse("7")) == 7);
}

TEST_CASE("a variant of plain numbers is assembled too, and passed on as it is") {
    using Number = std::variant<int, double>;
    Spec g;
    g.token<double>("F", R"(\d\.\d)");
    g.token<int>("N", "[0-9]");
    g.rule("s : n ';' (N | F)", [](Number a, Number b) { return a.index() * 10 + b.index(); });
    g.rule("n : (N | F)", [](Number n) { return n; });
    CHECK(g.build<std::size_t>().parse("1.5;2") == 10);
}

TEST_CASE("a type that a variant lacks or has twice is an error that names the rule") {
    Spec g = members();
    g.rule("all : field | block | N");
    g.type<Member>("all");
    check_says(build_errors<Member>(g), "`all : N` needs an action");
    check_says(build_errors<Member>(g), "which is no alternative of std::variant<");

    g = members();
    g.rule("all : N", [](int n) { return n; });
    g.type<Member>("all");
    check_says(build_errors<Member>(g), "returns int, but 'all' is declared");

    g = members();
    g.rule("all : (N | '-' N)", [](std::variant<int, int>) { return 0; });
    check_says(build_errors(g), "must be exactly one alternative");

    g = members();
    g.rule("all : N");
    g.type<int>("al");
    check_says(build_errors(g), "there is no rule 'al' to give a type to");
    g.type<int>("all");
    g.type<long>("all");
    check_says(build_errors(g), "'all' is declared to be int already");
}

TEST_CASE("an action takes the comments just before its rule, by every way to parse") {
    const std::string text = "# top\n\n# one\n# two\na = 1; # after\nb = 2;\n/* three */\nc = 3;";
    const std::string expected = "a:# one# two b: c:/* three */ ";
    for (const Algorithm algorithm : {Algorithm::lalr, Algorithm::glr}) {
        std::string seen;
        Spec g;
        g.algorithm(algorithm);
        g.ignore(" ");
        g.token("ignore_NL", R"(\n)");
        g.token("ignore_COMMENT", R"(#.*|/\*.*?\*/)");
        g.token("W", "[a-z]+");
        g.token("N", "[0-9]+");
        g.rule("file : entry*");
        g.rule("entry : W '=' N ';'", [&](std::string name, const Comments& comments, Skip) {
            seen += name + ':';
            for (const Comment& comment : comments) seen += comment.text();
            seen += ' ';
        });
        const auto parser = g.build();
        parser.parse(text);
        CHECK(std::exchange(seen, "") == expected);

        auto stream = parser.stream("pipe");
        for (const char& byte : text) stream.write({&byte, 1});
        CHECK(stream.finish().ok());
        CHECK(std::exchange(seen, "") == expected);

        std::string broken = text;
        broken.erase(broken.find("2;") + 1, 1);
        CHECK(!parser.try_parse(broken, {.repair = true}).ok());
        CHECK(seen == expected);
    }
}

TEST_CASE("an option that only a tree can have is refused by the other builds") {
    const Spec g = spec_of("s : 'a'");
    check_says(errors_of([&] { g.build({.trivia = true}); }),
               "`trivia` is an option of build_tree");
    check_says(errors_of([&] { g.build({.raw_tree = true}); }), "`raw_tree` is an option");
    check_says(errors_of([&] { g.build_lexer({.trivia = true}); }), "`trivia` is an option");
}

}  // namespace
}  // namespace plyx::test
