#include <doctest/doctest.h>

#include "runtime/glr/random_grammar.hpp"
#include "runtime/repair/support.hpp"

using namespace glr_test;
using plyx::Algorithm;
using repair_test::repairing;
using Strings = std::vector<std::string>;

namespace {

const auto& statements() {
    static const auto parser = parser_for(
        "l : s*  s : 'let' N '=' e ';' | 'if' e 'then' l 'end'  e : e '+' t | t  t : N | '(' e ')'",
        false, Algorithm::lalr);
    return parser;
}

// What each message says after its last "; ".
Strings edits_of(const plyx::Result<plyx::Tree>& result) {
    Strings edits;
    for (const plyx::Diagnostic& error : result.diagnostics()) {
        const std::size_t start = error.message.rfind("; ");
        edits.push_back(start == std::string::npos ? error.code : error.message.substr(start + 2));
    }
    return edits;
}

Strings edits_for(const std::string& text, const plyx::Options& options = repairing) {
    const auto result = statements().try_parse(text, options);
    CHECK(result.has_value());
    return edits_of(result);
}

// The text that the tree stands for, with the invented tokens.
std::string mended_text(plyx::Tree::Node node) {
    if (node.is_invented()) return node.symbol().substr(1, 1);
    if (node.is_token()) return std::string(node.text());
    if (node.is_ambiguous()) return mended_text(node[0]);
    std::string text;
    for (const plyx::Tree::Node child : node.children()) text += mended_text(child);
    return text;
}

}  // namespace

TEST_CASE("each error is reported once, and the tree is whole") {
    const auto result = statements().try_parse("let 1 = (2; let 3 = = 4; let 5 = 6", repairing);
    CHECK(edits_of(result) == Strings{"inserted ')'", "deleted '='", "inserted ';'"});
    CHECK(sketch(result.value().root()) ==
          "l(s(let 1 = t(( 2 <')'>) ;) s(let 3 = 4 ;) s(let 5 = 6 <';'>))");
    CHECK_FALSE(result.ok());
}

TEST_CASE("a repair may take several edits") {
    CHECK(edits_for("let 1 = ((2 let 3 = 4;") == Strings{"inserted ')' ')' ';'"});
    CHECK(edits_for("let 1 + 2;") == Strings{"inserted '=' N"});
}

TEST_CASE("a dearer repair wins if the cheapest would leave a later error") {
    const auto result = statements().try_parse("let 1 then let 2 = 3; let 4 = 5; end", repairing);
    CHECK(result.diagnostics().size() == 1);
}

TEST_CASE("a search that finds no short repair skips ahead, and later errors are still found") {
    CHECK(edits_for("let 1 = (2 " + repeated("then ", 40) + "let 3 = 4; let 5 = 6") ==
          Strings{"inserted ')' ';' and skipped 40 tokens", "inserted ';'"});
    CHECK(edits_for("let 1 = " + repeated("(", 20'000)) == Strings{"inserted 20002 tokens"});
}

TEST_CASE("an error that follows from an illegal character is not reported again") {
    CHECK(edits_for("let 1 = 2 let 3 = @; let 4 = 5") ==
          Strings{"inserted ';'", "illegal", "inserted ';'"});
}

TEST_CASE("the limit on errors ends the reporting, and not the repair") {
    const auto result =
        statements().try_parse(repeated("let 1 = 2 ", 9), {.max_errors = 2, .repair = true});
    CHECK(edits_of(result) == Strings{"inserted ';'", "inserted ';'", "limit"});
    CHECK(result.has_value());
}

TEST_CASE("a repair is the same wherever in a long input it is") {
    for (std::size_t count = 195; count < 215; ++count) {
        CHECK(edits_for(repeated("let 1 = 2; ", count) + "\nif 1 let 2 = 3; end") ==
              Strings{"inserted 'then'"});
    }
}

TEST_CASE("a token's callback runs once") {
    int calls = 0;
    plyx::Spec spec;
    spec.token("N", "[0-9]", [&](plyx::Lexeme&) { ++calls; });
    spec.rule("l : N+ % ','");
    const auto result = spec.build_tree({.cache = false}).try_parse("1,23,4,5", repairing);
    CHECK(edits_of(result) == Strings{"inserted ','"});
    CHECK(calls == 5);
}

TEST_CASE("pushed tokens are repaired when the last has come") {
    const plyx::Source text("text", "let 1 2; let 3 = 4;");
    const auto result =
        statements().try_parse_tokens(text, statements().lexer().tokenize(text), repairing);
    CHECK(edits_of(result) == Strings{"inserted '='"});
    CHECK(result.value().root().size() == 2);
}

TEST_CASE("under GLR a repair serves any live stack, and ambiguities stay") {
    const auto forked = parser_for("s : a 'x' 'y' | b 'x' '(' N N ')'  a : N N  b : N N");
    CHECK(sketch(forked.try_parse("1 2 x 3 4)", repairing).value().root()) ==
          "s(b(1 2) x <'('> 3 4 ))");
    CHECK(parser_for("e : e '+' e | N").try_parse("1+2+3 4", repairing).value().readings() == 5);
}

TEST_CASE(
    "on random grammars, even with conflicts, any text gives the tree of the text that was "
    "assumed") {
    std::mt19937 random(3);
    std::size_t repaired = 0;
    for (std::size_t i = 0; i < 600; ++i) {
        const RandomGrammar grammar(random);
        const Algorithm algorithm = i % 2 == 0 ? Algorithm::glr : Algorithm::lalr;
        const auto parser =
            try_parser("s : A | 'c' 'a' 'b' " + grammar.text(), i % 3 == 0, algorithm);
        if (!parser) continue;
        for (const std::string& text : all_texts(4)) {
            INFO(grammar.text(), "on '", text, "'");
            const auto result =
                parser->try_parse(text, {.repair = true, .max_repair_steps = i % 5 * 500});
            REQUIRE(result.has_value());
            const auto again = parser->try_parse(mended_text(result.value().root()));
            REQUIRE(again.ok());
            REQUIRE(again.value().readings() == result.value().readings());
            REQUIRE(result.ok() == (again.value().source().text() == text));
            if (!result.ok()) ++repaired;
        }
    }
    CHECK(repaired > 3000);
}
