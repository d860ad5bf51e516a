// Repair in a parser that has actions, and the edits that it reports.
#include <doctest/doctest.h>

#include <memory>
#include <random>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/glr/support.hpp"
#include "runtime/repair/support.hpp"

using glr_test::repeated;
using repair_test::edited;
using repair_test::load;
using repair_test::repairing;
using Strings = std::vector<std::string>;

namespace {

plyx::Spec sums() {
    plyx::Spec g;
    g.ignore(" \n");
    g.token<int>("N", "[0-9]+");
    g.rule("all : line*", [](std::vector<int> lines) { return lines; });
    g.rule("line : 'sum' sum ';'  sum : term  term : N | '(' sum ')'");
    g.rule("sum : sum '+' term", [](int a, int b) { return a + b; });
    return g;
}

}  // namespace

TEST_CASE("a broken input gives the value of the repaired one") {
    const auto parser = sums().build<std::vector<int>>({.cache = false});
    const std::string text = "sum (1 + 2; sum 3 + + 4; sum 5 6 + 1; sum;";
    const auto result = parser.try_parse(text, repairing);
    CHECK(result.value() == std::vector{3, 7, 12, 0});
    CHECK(edited(text, result.diagnostics()) == "sum (1 + 2); sum 3 +0 + 4; sum 5+ 6 + 1; sum 0;");
}

TEST_CASE("the value is the same wherever in a long input the error is") {
    const auto parser = sums().build<std::vector<int>>({.cache = false});
    for (std::size_t count = 0; count < 140; ++count) {
        std::vector<int> wanted(count + 101, 1);
        wanted[count] = 5;
        const std::string text =
            repeated("sum 1;", count) + "sum 2 + 3);" + repeated("sum 1;", 100);
        const auto result = parser.try_parse(text, repairing);
        REQUIRE(result.diagnostics().size() == 1);
        REQUIRE(result.value() == wanted);
    }
}

TEST_CASE("an invented token says so, and has the value that `invent` gives") {
    plyx::Spec g = sums();
    g.invent("N", [] { return 40; });
    CHECK(g.build<std::vector<int>>({.cache = false}).try_parse("sum;", repairing).value()[0] ==
          40);
    g.invent("N", [] { return 4.0; });
    CHECK_THROWS_AS(g.build<std::vector<int>>({.cache = false}), plyx::GrammarError);

    plyx::Spec names;
    names.token("NAME", "[a-z]+");
    names.rule("call : '(' NAME ')'", [](const plyx::Token& name) { return name.is_invented(); });
    const auto parser = names.build<bool>({.cache = false});
    CHECK(parser.try_parse("()", repairing).value());
    CHECK_FALSE(parser.try_parse("(a", repairing).value());
}

TEST_CASE("a type with no default needs `invent`") {
    struct Id {
        explicit Id(int /*number*/) {}
    };
    plyx::Spec g;
    g.token("ID", "x", [](plyx::Lexeme&) { return Id(1); });
    g.rule("s : ID", [](Id) { return 1; });
    CHECK_THROWS_AS(g.build<int>({.cache = false}).parse("x", repairing), plyx::GrammarError);
    g.invent("ID", [] { return Id(0); });
    CHECK(g.build<int>({.cache = false}).try_parse("", repairing).value() == 1);
}

TEST_CASE("callbacks and actions run once and in order, and no value is left") {
    using Value = std::shared_ptr<std::string>;
    std::vector<std::weak_ptr<std::string>> made;
    Strings called;
    Strings taken;
    plyx::Spec g;
    g.ignore(" ");
    g.token("WORD", "[a-z][0-9]*", [&](plyx::Lexeme& word) {
        Value value = std::make_shared<std::string>(called.emplace_back(word.text()));
        made.push_back(value);
        return value;
    });
    g.rule("all : item*", [](plyx::Skip) {});
    g.rule("item : '(' WORD ')'", [&](Value word) { taken.push_back(word ? *word : "?"); });
    Strings words;
    std::string text;
    for (int i = 0; i < 300; ++i) {
        const std::string word = words.emplace_back("w" + std::to_string(i));
        text += i % 70 == 3 ? "(" + word + " x)" : i % 70 == 9 ? word + ")" : "(" + word + ")";
    }
    const auto result = g.build({.cache = false}).try_parse(text + "()", repairing);
    CHECK(result.diagnostics().size() == 11);
    CHECK(std::erase(called, "x") == 5);
    CHECK(called == words);
    words.emplace_back("?");
    CHECK(taken == words);
    for (const auto& value : made) REQUIRE(value.expired());
}

TEST_CASE("an action that switches the lexer does so in time after a repair") {
    plyx::Spec g;
    g.state("raw", plyx::exclusive);
    g.ignore(" ");
    g.token("raw_TEXT", "[^;]+").begin("INITIAL");
    g.rule("all : item*", [](Strings items) { return items; });
    g.rule("item : '(' ')' '=' '=' open TEXT ';'",
           [](plyx::Skip, std::string text) { return text; });
    g.rule("open : ':'", [](plyx::Control& control) { control.begin("raw"); });
    const auto result =
        g.build<Strings>({.cache = false}).try_parse("()==:a; (==:();()==:@", repairing);
    CHECK(result.value() == Strings{"a", "()", "@"});
    CHECK(result.diagnostics().size() == 2);
}

TEST_CASE(
    "a correct input parses the same with repair on, when a callback reads what actions wrote") {
    std::set<std::string> types;
    plyx::Spec g;
    g.ignore(" ");
    g.tokens("TYPE");
    g.token("NAME", "[A-Z]", [&](plyx::Lexeme& name) {
        if (types.contains(std::string(name.text()))) name.type("TYPE");
    });
    g.rule("all : item*", [](plyx::Skip) {});
    g.rule("item : 'def' NAME ';'", [&](std::string name) { types.insert(std::move(name)); });
    g.rule("item : TYPE NAME ';'", [](plyx::Skip, plyx::Skip) {});
    CHECK(g.build({.cache = false}).try_parse("def T; T X;", repairing).ok());
}

TEST_CASE("a rule that fails is repaired as if its text were missing") {
    plyx::Spec g = sums();
    g.rule("term : N '/' N", [](int a, int b, plyx::Control& control) {
        if (b == 0) control.fail("division by zero");
        return b == 0 ? -1 : a / b;
    });
    const auto result = g.build<std::vector<int>>({.cache = false})
                            .try_parse("sum 4/2; sum 1/0; sum 99999999999; sum 6/3;", repairing);
    CHECK(result.value() == std::vector{2, 0, 0, 2});
    CHECK(result.diagnostics().size() == 2);

    plyx::Spec never;
    never.rule("s : t 'b'");
    never.rule("t : 'a'", [](plyx::Control& control) { control.fail("no"); });
    CHECK_FALSE(never.build({.cache = false}).try_parse("ab", repairing).has_value());
}

TEST_CASE("failures at any depth leave the rest of the stack as it was") {
    plyx::Spec g;
    g.rule("items :", [] { return std::string(); });
    g.rule("items : items item", [](const std::string& a, const std::string& b) { return a + b; });
    g.rule("item : '(' items ')'", [](const std::string& inner) { return '(' + inner + ')'; });
    g.rule("item : '[' items ']'", [](const std::string& inner) { return '[' + inner + ']'; });
    g.rule("item : '!'", [](plyx::Control& control) {
        control.fail("no");
        return std::string();
    });
    const auto parser = g.build<std::string>({.cache = false});
    std::mt19937 random(18);
    for (std::size_t round = 0; round < 200; ++round) {
        std::string text, closers;
        for (std::size_t i = 0; i < 30 || !closers.empty(); ++i) {
            if (random() % 4 == 0) text += '!';
            if (i < 30 && (closers.empty() || random() % 2 == 0)) {
                const bool is_round = random() % 2 == 0;
                text += is_round ? '(' : '[';
                closers += is_round ? ')' : ']';
            } else {
                text += closers.back();
                closers.pop_back();
            }
        }
        CAPTURE(text);
        const auto result = parser.try_parse(text, repairing);
        CHECK(result.diagnostics().size() == std::erase(text, '!'));
        CHECK(result.value() == text);
    }
}

TEST_CASE("edits around illegal text are in order, and do not overlap") {
    const auto parser =
        load("t_ignore = ' '  t_N = '[a-z]'  all : (N '+' N ';')*").build_tree({.cache = false});
    for (const std::string text : {"a @ b;", "a + b; + @ + a + b;", "a + b ; ; @ ; @ ; a + b;"}) {
        CAPTURE(text);
        const auto result = parser.try_parse(text, repairing);
        CHECK(parser.try_parse(edited(text, result.diagnostics())).ok());
    }
}

TEST_CASE("edits keep tokens apart, and spell a terminal that only a pattern makes") {
    const auto parser = load(R"(
t_ignore = ' '
t_NAME = '[a-z]+'
t_ARROW = r'=\>'
all : ('if' NAME 'then' NAME ARROW NAME 'end')*)")
                            .build_tree({.cache = false});
    for (const auto& [text, wanted] : {std::pair{"if a then b=>c", "if a then b=>c end"},
                                       {"if a then b c end", "if a then b=> c end"},
                                       {"if=>a then b=>c end", "if a then b=>c end"}}) {
        CHECK(edited(text, parser.try_parse(text, repairing).diagnostics()) == wanted);
    }
}

TEST_CASE("under %contextual, tokens are chosen again after a repair") {
    const auto parser = load(R"(
%contextual
%match longest
t_ignore = ' '
t_NAME = '[a-z]+'
t_NL = r'\n'
t_ignore_NL = r'\n'
all : (line NL)*
line : 'pick' NAME 'from' NAME | 'type' type | 'shift' NAME '>>' NAME
type : NAME ['<' type '>'])")
                            .build_tree({.cache = false});
    const std::string text = "pick a pick\npick\npick from from\ntype a b<c<d>>>\nshift a >> b\n";
    const auto result = parser.try_parse(text, repairing);
    CHECK(result.diagnostics().size() == 2);
    CHECK(edited(text, result.diagnostics()) ==
          "pick a from pick\npick\npick from from\ntype a< b<c<d>>>\nshift a >> b\n");
}

TEST_CASE("an invented token of a rule that backtracks has a text") {
    const auto parser = load(R"(
t_ignore = ' '
t_NUMBER = r'[0-9]+(?!\.?[0-9])'
t_OVER = r'over(?= *\()'
all : 'sum' NUMBER OVER '(' ')')")
                            .build_tree({.cache = false});
    for (const std::string text : {"sum over ()", "sum 0 ()"}) {
        const auto result = parser.try_parse(text, repairing);
        CHECK(edited(text, result.diagnostics()) == "sum 0 over ()");
    }
}

TEST_CASE("an invented token closes its delimiter and its nesting") {
    const auto parser = load(R"(
t_ignore = ' '
t_HERE = r'<<([A-Z]+):.*?:\1'
t_NEST = r'\{(?:=(?R)=|-)\}'
all : 'say' HERE 'in' NEST ';')")
                            .build_tree({.cache = false});
    for (const std::string text : {"say in {-};", "say <<A::A in;"}) {
        const auto result = parser.try_parse(text, repairing);
        REQUIRE(result.diagnostics().size() == 1);
        CHECK(parser.try_parse(edited(text, result.diagnostics())).diagnostics().empty());
    }
}

TEST_CASE("the lexer's states follow the tokens that are invented and deleted") {
    const auto parser = load(R"(
%state text exclusive
t_ignore = ' \n'
t_QUOTE = '"' -> push(text)
t_text_QUOTE = '"' -> pop
t_text_TEXT = r'[^"\n]+'
all : ('say' QUOTE TEXT QUOTE | 'stop')*)")
                            .build_tree({.cache = false});
    const std::string rest = "\nsay \"b\"\nstop";
    for (const auto& [line, wanted] :
         {std::pair{"say \"a", "say \"a\""}, {"stop\"", "stop"}, {"stop@stop", "stop stop"}}) {
        const auto result = parser.try_parse(line + rest, repairing);
        CHECK(result.diagnostics().size() == 1);
        CHECK(edited(line + rest, result.diagnostics()) == wanted + rest);
    }
}

TEST_CASE("completion works after errors, and knows the word and the open rules") {
    const auto parser = sums().build<std::vector<int>>({.cache = false});
    const std::string text = "sum 1 + + 2; sum (3 + 45); su";
    const plyx::Completion in_number = parser.complete(text, text.find('5'));
    CHECK(in_number.terminals == Strings{"N", "'('"});
    CHECK(text.substr(in_number.span.begin, in_number.span.size()) == "4");
    CHECK(in_number.rules == Strings{"sum", "term", "sum", "line", "all"});
    const plyx::Completion at_end = parser.complete(text, text.size());
    CHECK(at_end.terminals == Strings{"'sum'", "$end"});
    CHECK(at_end.span.size() == 2);
    CHECK(at_end.rules == Strings{"all"});
    CHECK(parser.complete("sum sum ", 8).span.size() == 0);
    CHECK_THROWS_AS(parser.complete(text, text.size() + 1), std::out_of_range);
}

TEST_CASE("nothing is proposed for a word in a comment") {
    const auto parser = load("t_ignore = ' \\n'  t_ignore_COMMENT = '#.*'  all : 'add'*")
                            .build_tree({.cache = false});
    for (const std::string text : {"add # ad", "add # ad\nadd", "add # add"}) {
        CHECK(parser.complete(text, 8).terminals.empty());
    }
    CHECK(parser.complete("# a\nad", 6).terminals == Strings{"'add'", "$end"});
}

TEST_CASE("an edit writes out the token that the end of the input had made") {
    const auto parser = load(R"(
%eof -> insert(NL)
t_ignore = ' '
t_ignore_COMMENT = '#.*'
t_NL = '\n'
t_NAME = '[a-z]+'
block : 'do' NAME NL block* 'end' NL)")
                            .build_tree({.cache = false});
    for (const std::string text : {"do x", "do x # c", "do x\ndo y\n", "do x\ndo y\ndo z"}) {
        std::string whole = edited(text, parser.try_parse(text, repairing).diagnostics());
        CAPTURE(whole);
        CHECK(whole.starts_with(text));
        // The end makes one more.
        if (whole.ends_with('\n')) whole.pop_back();
        CHECK(parser.try_parse(whole).ok());
    }
}

TEST_CASE("an illegal character's error says what its repair assumed") {
    const auto parser = sums().build<std::vector<int>>({.cache = false});
    const auto errors = parser.try_parse("sum (1 + / ;", repairing).diagnostics();
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].notes == Strings{"the repair inserted N ')'"});
}
