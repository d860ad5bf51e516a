// Typed actions and the values that they take.
#include <map>
#include <memory>
#include <tuple>

#include "common/language.hpp"

namespace plyx::test {
namespace {

using Number = std::unique_ptr<int>;

Spec numbers_and_names() {
    Spec g;
    g.token<int>("N", R"(\d+)");
    g.token("NAME", "[a-z]+");
    g.ignore(" \n");
    return g;
}

Parser<int> make_sums() {
    Spec g = numbers_and_names();
    g.left("'+' '-'");
    g.left("'*'");
    g.right("UMINUS");
    g.rule("e : e '+' e", [](int a, int b) { return a + b; });
    g.rule("e : e '-' e", [](int a, Token, int b) { return a - b; });
    g.rule("e : e '*' e", [](const int& a, int&& b) { return a * b; });
    g.rule("e : '-' e %prec UMINUS", [](int a) { return -a; });
    g.rule("e : '(' e ')' | N");
    return g.build<int>();
}

TEST_CASE("precedence and associativity shape a calculation") {
    const Parser<int> sums = make_sums();
    CHECK(sums.parse("2 * (7 - 4)") == 6);
    CHECK(sums.parse("10 - 3 - 2 * -2") == 11);
    CHECK(sums.conflicts().empty());
    check_says(errors_of([&] { sums.parse("1 + 99999999999"); }),
               "1:5: error: the number '99999999999' does not fit the type int");
}

TEST_CASE("a parser can be used from its own actions") {
    const Parser<int>* self = nullptr;
    Spec g = numbers_and_names();
    g.rule("s : N", [&](int n) { return n == 0 ? 0 : n + self->parse(std::to_string(n - 1)); });
    const Parser<int> recursive = g.build<int>();
    self = &recursive;
    CHECK(recursive.parse("10") == 55);
}

TEST_CASE("EBNF nests, with values that only move") {
    Spec g = numbers_and_names();
    using Entry = std::tuple<std::string, std::optional<std::vector<Number>>>;
    g.rule("s : '{' (NAME ('=' '[' n* % ',' ']')?)+ % ';' '}'", [](std::vector<Entry> entries) {
        std::string text;
        for (const auto& [name, list] : entries) {
            text += name + (list ? "=" : "");
            for (std::size_t i = 0; list && i < list->size(); ++i)
                text += std::to_string(*(*list)[i]);
        }
        return text;
    });
    g.rule("n : N",
           [step = std::make_unique<int>(1)](int n) { return std::make_unique<int>(n + *step); });
    CHECK(g.build<std::string>().parse("{a; b = []; c = [1, 2, 3]}") == "ab=c=234");
}

TEST_CASE("brackets and braces are an option and a repetition") {
    Spec g = numbers_and_names();
    g.rule("s : ['-'] N {('+' | '-') N}",
           [](std::optional<Token> sign, int first, std::vector<int> rest) {
               return (sign ? -first : first) * 10 + static_cast<int>(rest.size());
           });
    const Parser<int> parser = g.build<int>();
    CHECK(parser.parse("-1 + 2 - 3") == -8);
    CHECK(parser.parse("4") == 40);
}

TEST_CASE("one repetition arrives as a different type in each action") {
    Spec g = numbers_and_names();
    g.rule("s : '<' N+", [](const std::vector<int>& all) { return all.back(); });
    g.rule("s : '>' N+",
           [](const std::vector<Token>& all) { return static_cast<int>(all.back().column()); });
    const Parser<int> parser = g.build<int>();
    CHECK(parser.parse("< 1 7") == 7);
    CHECK(parser.parse("> 1 7") == 5);
}

TEST_CASE("spans cover symbols and rules, and leave out empty symbols at the start") {
    Spec g = numbers_and_names();
    g.rule("s : nothing pair NAME", [](Skip, Span whole, Located<int> pair, Skip) {
        return std::vector{whole, pair.span};
    });
    g.rule("pair : N N", [](int a, int b) { return a + b; });
    g.rule("nothing :");
    CHECK(g.build<std::vector<Span>>().parse("  1 22 x ") == std::vector<Span>{{2, 8}, {2, 6}});
}

TEST_CASE("a Context reaches callbacks and actions") {
    using Counts = std::map<std::string, int>;
    Spec g;
    g.token("W", "[a-z]",
            [](Lexeme& t, Context<Counts> counts) { ++(*counts)[std::string(t.text())]; });
    g.rule("s : W+", [](Context<Counts> counts, Skip) { return counts->at("a"); });
    const Parser<int> parser = g.build<int>();
    CHECK(parser.parse("aba") == 2);
    Counts mine{{"a", 10}};
    CHECK(parser.parse("aba", {.env = &mine}) == 12);
    CHECK(mine["b"] == 1);
    int wrong = 0;
    check_says(errors_of([&] { parser.parse("a", {.env = &wrong}); }),
               "Options::env points at int");
}

TEST_CASE("rule<T> converts a result to its base") {
    struct Base {
        virtual ~Base() = default;
    };
    struct Derived : Base {};
    Spec g = numbers_and_names();
    g.rule<std::unique_ptr<Base>>("s : N", [](Skip) { return std::make_unique<Derived>(); });
    const auto made = g.build<std::unique_ptr<Base>>().parse("1");
    CHECK(dynamic_cast<Derived*>(made.get()) != nullptr);
}

TEST_CASE("a value may be large and over-aligned") {
    struct alignas(128) Wide {
        char bytes[3000];
        bool is_aligned() const { return reinterpret_cast<std::uintptr_t>(this) % 128 == 0; }
    };
    Spec g;
    g.token("W", "w", [](Lexeme&) { return Wide{{1}}; });
    g.rule("s : W", [](const Wide& wide) { return wide.is_aligned() ? 1 : -1000; });
    g.rule("s : W s", [](const Wide& wide, int rest) {
        return rest + (wide.is_aligned() ? wide.bytes[0] : -1000);
    });
    CHECK(g.build<int>().parse(std::string(50, 'w')) == 50);
}

TEST_CASE("a Production is checked as it runs") {
    Spec g = numbers_and_names();
    g.rule("s : | s N | s NAME | s '!' | s '?'", [](Production& p) {
        if (p.size() == 0) return p.symbol();
        if (p[2].text() == "!") return p[3].take<std::string>();
        if (p[2].text() == "?") return std::to_string(p[1].take<int>());
        return p[1].take<std::string>() + (p[2].symbol() == "N"
                                               ? std::to_string(p[2].take<int>() + 1)
                                               : std::string(p[2].text()));
    });
    const Parser<std::string> parser = g.build<std::string>();
    CHECK(parser.parse("1 x") == "s2x");
    check_says(errors_of([&] { parser.parse("!"); }), "reads p[3], but the rule has 2 symbols");
    check_says(errors_of([&] { parser.parse("?"); }), "'s' is std::string, not int");
}

TEST_CASE("a loaded grammar takes actions, and has several start symbols") {
    Spec g = spec_of("%start sum one\nt_N = r'\\d'\nsum : sum '+' one | one\none : N");
    g.action("sum : sum '+' one", [](int a, int b) { return a + b; });
    g.action("one : N", [](const Token& digit) { return digit.value<int>(); });
    const Parser<int> parser = g.build<int>();
    CHECK(parser.parse("1+2") == 3);
    CHECK(parser.parse("7", {.start = "one"}) == 7);
    CHECK_FALSE(parser.try_parse("1+2", {.start = "one"}).ok());
    g.action("sum : one '+' one", [](int, int) { return 0; });
    check_says(errors_of([&] { g.build<int>(); }), "'sum' has no such alternative");
}

TEST_CASE("a type mismatch names both rules and both types, before any input") {
    Spec g = numbers_and_names();
    const int line = __LINE__;
    g.rule("s : item NAME", [](std::string, Skip) { return 0; });
    g.rule("item : N", [](int n) { return n * 1.5; });
    const auto errors = errors_of([&] { g.build<int>(); });
    CHECK(places_of(errors) == std::to_string(line + 1) + ":0 type");
    check_says(errors, "`s : item NAME` takes the wrong type: 'item' is double by `item : N`");
    check_says(errors, "values_test.cpp:" + std::to_string(line + 2) + "), not std::string");
}

TEST_CASE("other mistakes of type are found at build") {
    const auto build_with = [](auto add_rules) {
        Spec g = numbers_and_names();
        add_rules(g);
        return errors_of([&] { g.build<int>(); });
    };
    check_says(build_with([](Spec& g) { g.rule("s : N '+' N", [](int a) { return a; }); }),
               "takes 1 symbol, but `s : N '+' N` has 3");
    check_says(build_with([](Spec& g) { g.rule("s : N", [](int) { return 'c'; }); }),
               "a parser of int, but the start symbol 's' is char");
    check_says(build_with([](Spec& g) { g.rule("s : N N"); }), "`s : N N` needs an action");
    check_says(build_with([](Spec& g) { g.rule("s : N*", [](int a) { return a; }); }),
               "'N*' is a std::vector, not int");
    check_says(build_with([](Spec& g) {
                   g.token<double>("N", "x");
                   g.rule("s : N");
               }),
               "this gives N a value of the type double");
}

}  // namespace
}  // namespace plyx::test
