#include <fmt/format.h>

#include <array>

#include "coded/languages.hpp"

namespace coded_test {
namespace {

using plyx::Lexeme;
using plyx::Span;
using std::string;

constexpr std::array names{"[a-z_][a-z_0-9]*", R"([^\W\d]\w*)", R"(\b[a-z]+\b)", "[a-zé]+(?!:)"};
constexpr std::array numbers{"[0-9]+", R"([0-9]+(?:\.[0-9]+)?)", R"(\d+(?:e[-+]?\d+)?)"};
constexpr std::array others{R"("[^"\n]*")",   R"("(?:\\.|[^"\\])*")",
                            R"((["']).*?\1)", "(?m:^)#.*",
                            R"(\.\.\.|\.)",   "(?:ab)+c",
                            "[é€]a?",         R"(\S$)",
                            "(?<=a)[-*]+|~",  "<[^>]*>"};
constexpr std::array dropped{"//.*", R"(/\*(?s:.)*?\*/)", R"(\s+)", "\n", R"(\\\n|\t+)"};

template <class Choices>
const char* one_of(const Choices& choices, std::mt19937& random) {
    return choices[random() % choices.size()];
}

void add_tokens(plyx::Spec& g, std::size_t number, std::mt19937& random) {
    if (number % 4 == 3) g.flags("bytes ascii");
    if (number % 2 == 0) g.match(plyx::Match::longest);
    g.state("raw", plyx::exclusive);
    g.state("text", plyx::exclusive);
    g.ignore(number % 3 == 0 ? " " : " \n");
    g.token("ignore_A", one_of(dropped, random));
    g.token("ignore_B", one_of(dropped, random));
    g.token("NAME", one_of(names, random))
        .keywords({{"if", "IF"}, {"in", "IN"}, {"a", "A"}, {"interminably_long_word", "IN"}},
                  number % 3 == 1 ? plyx::ignore_case : plyx::match_case);
    g.token<float>("NUMBER", one_of(numbers, random));
    g.token("OTHER", one_of(others, random));
    g.token("VALUED", one_of(others, random), [](Lexeme& t) {
        if (t.text().size() % 4 == 0) t.insert("A");
        if (t.text().size() % 5 == 0) t.discard();
        return fmt::format("<{}>", t.span().begin);
    });
    g.token("OPEN", "`").push("text");
    g.token("text_CLOSE", "`", [](Lexeme& t) { t.pop(); });
    g.token("text_TEXT", "[^`]+");
    g.token("raw_RAW", "[^;]+").begin("INITIAL");
}

void add_rules(plyx::Spec& g, std::size_t number) {
    g.left("'+'");
    g.left("'*' IN");
    g.rule("all : %empty", [] { return string(); });
    g.rule("all : all line ';'", [](string all, const string& line) { return all += line + '\n'; });
    g.rule("line : e");
    g.rule("line : IF e 'then' line",
           [](plyx::Skip, const string& a, const string& b) { return a + '?' + b; });
    g.rule("line : error",
           [](Span span) { return fmt::format("lost {} {}", span.begin, span.end); });
    g.rule("line : raw RAW", [](plyx::Skip, string text) { return text; });
    g.rule("raw : '@'", [](plyx::Control control) { control.begin("raw"); });
    g.rule("e : e '+' e | e '*' e", [](const string& a, const string& b, Span span) {
        return fmt::format("({} {} {}-{})", a, b, span.begin, span.end);
    });
    g.rule("e : e IN e", [](string a, plyx::Skip, plyx::Skip) { return a; });
    g.rule("e : '(' e ')' | VALUED");
    g.rule("e : NAME | A | OTHER",
           [](plyx::Token token) { return token.symbol() + string(token.text()); });
    g.rule("e : OPEN TEXT? CLOSE", [](plyx::Production p) { return string(p[2].text()); });
    g.rule("e : sign size",
           [](int sign, float size) { return fmt::format("{}", static_cast<float>(sign) * size); });
    g.rule("sign : %empty", [] { return 1; });
    g.rule("sign : '-'", [] { return -1; });
    g.rule("size : NUMBER", [](float size, plyx::Control control) {
        if (size == 13) control.fail("unlucky");
        return size;
    });
    g.rule("size : '$' NAME NUMBER", [](std::string_view name, float size) {
        return static_cast<float>(name.size()) + size;
    });
    if (number + 1 != language_count) return;
    string long_rule = "line : '$' '$'";
    for (int i = 0; i < 300; ++i) long_rule += " ','";
    g.rule(long_rule, [] { return string("long"); });
}

}  // namespace

plyx::Spec language_spec(std::size_t number) {
    std::mt19937 random(static_cast<unsigned>(number));
    plyx::Spec g;
    add_tokens(g, number, random);
    add_rules(g, number);
    return g;
}

string random_text(std::mt19937& random, std::size_t size, std::size_t calm) {
    constexpr std::array operands{
        "a",   "ab",    "if_",    "inn",   "interminably_long_words", "7", "-13", "25",
        "1.5", "(a+b)", "`a é;`", "$ab 2", "x_123456789012345678"};
    constexpr std::array links{"+",   " + ",          " * ",     " in ",   ";",
                               ";\n", "; if b then ", ";@ `é ;", "  \n  +"};
    constexpr std::array strays{"\"",   "\"a\\\"b\"",
                                "'",    "/*",
                                "*/",   "//",
                                "\n#",  ".",
                                "..",   "abab",
                                "c",    "é",
                                "€",    "`",
                                "@",    ")",
                                "\\",   "\t",
                                "\xC3", "IF",
                                "1e+",  "<",
                                ">",    ":",
                                "~",    "9999999999999999999999999999999999999999999"};
    string text;
    while (text.size() < size) {
        text += one_of(operands, random);
        if (random() % calm == 0) text += one_of(strays, random);
        text += one_of(links, random);
    }
    return text.substr(0, size);
}

}  // namespace coded_test
