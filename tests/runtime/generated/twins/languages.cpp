#include "runtime/generated/twins/languages.hpp"

#include <fmt/format.h>

#include <array>

#include "common/paths.hpp"
#include "runtime/contextual/random_language.hpp"
#include "runtime/glr/random_grammar.hpp"

namespace generated_test {
namespace {

using plyx::Lexeme;
using plyx::Span;

constexpr std::size_t typed_tree_number = 5;

template <class Choices>
const char* one_of(const Choices& choices, std::mt19937& random) {
    return choices[random() % choices.size()];
}

void note(const Lexeme& token) {
    events += fmt::format("token {}-{}\n", token.span().begin, token.span().end);
}

void add_tokens(plyx::Spec& g, std::size_t number) {
    constexpr std::array names{"[a-z_][a-z_0-9]*", R"([^\W\d]\w*)", R"(\b[a-z_][a-z_0-9]*\b)",
                               "[a-z_0-9é]+(?!:)"};
    constexpr std::array numbers{R"([0-9]+(?:\.[0-9]+)?)", "[0-9]+",
                                 R"(\d+(?:\.\d+)?(?:e[-+]?\d+)?)"};
    constexpr std::array others{R"("[^"\n]*")", R"("(?:\\.|[^"\\])*")", R"((["']).*?\1)",
                                "(?m:^)#.*",    R"(\.\.\.|\.)",         "<[^>]*>",
                                "[é€]a?",       R"([^\w\s;]$)",         "(?<=a)[-*]+|~",
                                "!{50}"};
    constexpr std::array dropped{"//.*", R"(/\*(?s:.)*?\*/)", R"(\s+)", "--[^\n]*", R"(\\\n|\t+)"};

    if (number % 4 == 3) g.flags("bytes ascii");
    if (number % 2 == 0) g.match(plyx::Match::longest);
    g.state("raw", plyx::exclusive);
    g.state("text", plyx::exclusive);
    g.ignore(number % 3 == 0 ? " \r\n\t" : " \n");
    g.token("ignore_A", dropped.at(number % dropped.size()));
    g.token("ignore_B", dropped.at((number + 1) % dropped.size()));
    g.token<float>("NUMBER", numbers.at(number % numbers.size()));
    g.token("NAME", names.at(number % names.size()))
        .keywords({{"if", "IF"}, {"in", "IN"}, {"a", "A"}, {"interminably_long_word", "IN"}},
                  number % 3 == 1 ? plyx::ignore_case : plyx::match_case);
    g.token("OTHER", others.at(number % others.size()));
    g.token("VALUED", others.at((number + 5) % others.size()), [](Lexeme& t) {
        note(t);
        if (t.text().size() % 4 == 0) t.insert("A");
        if (t.text().size() % 5 == 0) t.discard();
        return Value(std::string(t.text()));
    });
    g.token("OPEN", "`").push("text");
    g.token("text_CLOSE", "`", [](Lexeme& t) {
        note(t);
        t.pop();
    });
    g.token("text_TEXT", "[^`$]+");
    g.token("text_DOLLAR", R"(\$+)");
    g.token("raw_RAW", "[^;]+").begin("INITIAL");
}

constexpr const char* plain_rules = R"(
    all   : %empty | all line@line ';' | all error ';'
    line  : e | IF e@condition 'then' line@then -> if | raw RAW | marks '{' (e@key ':' e)* % ',' '}'
    marks : %empty | marks '^'
    e     : e@left ('+' | '*' | '**' | IN)@op e@right -> binary | '(' e ')' | '[' items ']'
          | VALUED | NAME | A | OTHER | OPEN (TEXT | DOLLAR)* CLOSE | sign size
    items : e | e ',' items
    sign  : %empty | '-'
)";

// The value shows the rule, its span, and the text or the value of each symbol.
Value describe(const plyx::Production& p) {
    std::string text = fmt::format("{}:{}-{}(", p.symbol(), p.span().begin, p.span().end);
    events += text + '\n';
    for (std::size_t i = 1; i <= p.size(); ++i) {
        const bool has_value = !p[i].is_token() && !p[i].symbol().empty();
        text += has_value ? p[i].take<Value>().text
                          : fmt::format("{}@{}", p[i].text(), p[i].span().begin);
    }
    return text + ')';
}

Language statements(std::size_t number) {
    // A language without actions gets the generated actions for its tree.
    Language language{Language::Kind::statements, {}, number % 3 != 2, number == typed_tree_number};
    plyx::Spec& g = language.spec;
    add_tokens(g, number);
    g.left("'+'");
    g.left("'*' IN");
    g.right("'**'");
    if (!language.has_actions) {
        g.rule(plain_rules);
        g.rule("raw : '@'  size : NUMBER | '$' NAME NUMBER");
        return language;
    }
    g.rule(plain_rules, [](plyx::Production p) { return describe(p); });
    g.rule("raw : '@'", [](plyx::Control control) {
        events += control.has_lookahead() ? "raw, late\n" : "raw\n";
        control.begin("raw");
        return Value();
    });
    g.rule("size : NUMBER '%'?", [](float size, plyx::Skip, plyx::Control control) {
        events += control.has_lookahead() ? "size, late\n" : "size\n";
        if (size == 13) control.fail("unlucky");
        return Value(std::to_string(size));
    });
    g.rule("size : '$' NAME NUMBER", [](std::string_view name, float size, Span span) {
        return Value(fmt::format("{} {} {}-{}", name, size, span.begin, span.end));
    });
    return language;
}

// Every third has an `error` rule, and every third is GLR.
void add_random_rules(std::vector<Language>& all, std::size_t count) {
    std::mt19937 random(6);
    for (std::size_t number = 0; number < count;) {
        std::string rules = "S : %empty | S A ';'\n" + glr_test::RandomGrammar(random).text();
        if (number % 3 == 1) rules += number % 2 == 0 ? "A : error 'b'" : "A : A error";
        const auto algorithm = number % 3 == 2 ? plyx::Algorithm::glr : plyx::Algorithm::lalr;
        const auto parser = glr_test::try_parser(rules, false, algorithm);
        if (!parser || parser->states().size() < 12) continue;
        plyx::Spec& g = all.emplace_back(Language{Language::Kind::random_rules, {}}).spec;
        g.algorithm(algorithm);
        g.ignore(" ");
        g.rule(rules);
        ++number;
    }
}

std::string statements_text(std::mt19937& random, std::size_t size) {
    constexpr std::array operands{"a",
                                  "ab",
                                  "if_",
                                  "inn",
                                  "interminably_long_words",
                                  "7",
                                  "-13",
                                  "25%",
                                  "1.5",
                                  "(a+b)",
                                  "`a é;$$ b`",
                                  "$ab 2",
                                  "x_123456789012345678",
                                  "[a, b, [1]]",
                                  "[-1]",
                                  "``"};
    constexpr std::array links{"+",
                               " + ",
                               " * ",
                               "**",
                               " in ",
                               ";",
                               ";\n",
                               "; if b then ",
                               "  \n  +",
                               "; {};",
                               "; ^^{a: 1, b: c};",
                               "; {1:2};",
                               " interminably_long_word "};
    constexpr std::array strays{"\"",
                                "\"a\\\"b\"",
                                "'",
                                "/*",
                                "*/",
                                "/* a */",
                                "//",
                                "--",
                                "\n#",
                                ".",
                                "..",
                                "é",
                                "€",
                                "`",
                                ";@ `é ;",
                                ")",
                                "\\",
                                "\t",
                                "\xC3",
                                "IF",
                                "1e+",
                                "<",
                                ">",
                                ":",
                                "~",
                                "then",
                                "!",
                                "!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!",
                                "9999999999999999999999999999999999999999999"};
    const std::size_t calm = 1 + random() % 40;
    std::string text;
    while (text.size() < size) {
        text += one_of(operands, random);
        if (random() % calm == 0) text += one_of(strays, random);
        if (random() % (10 * calm) == 0) text += '\0';
        text += one_of(links, random);
    }
    return random() % 2 == 0 ? text.substr(0, size) : text + "a;";
}

std::string lua_text(std::mt19937& random, std::size_t size) {
    constexpr std::array statements{
        "local a <const>, b = 0x1p4, 'a\\z  b' .. \"\\u{7f}\"\n",
        "a.b[1]{...}:c 'd' (e, f)\n",
        "--[==[ a ]] ]==] ",
        "if a ~= b then goto x elseif not c then break else ::x:: end ",
        "-- a comment\n",
        "t = {[1] = 2, a = b; -#c ^ 2,}\n",
        "for i = 1, n // 2 do x, y = y << 1, [[a]] end ",
        "function a.b:c(d, ...) return end\n",
        "do end ",
        "repeat local function ending() return a, b; end until a <= b or nil\n",
        "for k, v in pairs(t) do f(function() end) end "};
    std::string text;
    while (text.size() < size) text += one_of(statements, random);
    if (!text.empty() && random() % 2 == 0) text.erase(random() % text.size(), 1 + random() % 3);
    return text;
}

// Grows a text piece by piece, mostly by those pieces that leave it free of errors.
std::string grown_text(const Language& language, std::mt19937& random, std::size_t size) {
    constexpr std::array pieces{"a", "b", "ab", ">", ">>", "-", ";", "c ", " ", "a ", "b ", "> "};
    static std::map<const Language*, plyx::Parser<plyx::Tree>> parsers;
    if (!parsers.contains(&language))
        parsers.emplace(&language, language.spec.build_tree({.cache = false}));
    std::string text;
    for (std::size_t tries = 0; tries < 30; ++tries) {
        const std::string longer = text + one_of(pieces, random);
        const auto result = parsers.at(&language).try_parse(longer);
        if (result.ok() || result.incomplete() || random() % 32 == 0) text = longer;
    }
    // Blanks at the end let the parser read the rest without a padded copy.
    return text + std::string(size > 100 ? 70 : 0, ' ');
}

}  // namespace

const std::vector<Language>& languages() {
    static const std::vector<Language> made = [] {
        std::vector<Language> all;
        for (std::size_t number = 0; number < 8; ++number) all.push_back(statements(number));
        add_random_rules(all, 12);
        for (const contextual_test::Language& language : contextual_test::languages(24))
            all.push_back({Language::Kind::contextual, language.spec()});
        all.push_back({Language::Kind::lua,
                       plyx::Spec::load(plyx::test::source_path("examples/languages/lua.plyx"))});
        return all;
    }();
    return made;
}

plyx::Spec typed_tree_spec() {
    return statements(typed_tree_number).spec;
}

std::string random_text(const Language& language, std::mt19937& random, std::size_t size) {
    if (language.kind == Language::Kind::statements) return statements_text(random, size);
    return language.kind == Language::Kind::lua ? lua_text(random, size)
                                                : grown_text(language, random, size);
}

}  // namespace generated_test
