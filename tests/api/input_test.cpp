#include <fstream>
#include <sstream>

#include "common/language.hpp"

namespace plyx::test {
namespace {

TEST_CASE("a stream is read whatever its exceptions, but not if it has failed") {
    std::istringstream strict("a\r\nb");
    strict.exceptions(std::ios::failbit | std::ios::badbit);
    CHECK(Source::read(strict, "strict").text() == "a\nb");
    std::ifstream unopened("no such file");
    CHECK_THROWS_AS(Source::read(unopened, "unopened"), FileError);
}

TEST_CASE("the errors of a range of tokens are errors of its parse") {
    const auto parser = spec_of("s : 'a'+").build_tree();
    const auto result = parser.try_parse_tokens("a?a", parser.lexer().try_tokenize("a?a"));
    CHECK(places_of(result.diagnostics()) == "1:2 illegal");
}

TEST_CASE("a token's value goes into one parse, and is not silently empty in the next") {
    Spec g;
    g.token("W", "[a-z]+", [](Lexeme& t) { return std::string(t.text()) + '!'; });
    g.rule("s : W");
    const auto parser = g.build<std::string>();
    TokenRange range = parser.lexer().tokenize("ab");
    const std::vector<Token> tokens(range.begin(), range.end());
    CHECK(parser.parse_tokens("ab", tokens) == "ab!");
    CHECK_THROWS_AS(parser.parse_tokens("ab", tokens), GrammarError);
    check_says(errors_of([&] { tokens[0].value<std::string>(); }), "moved into a parse");
}

TEST_CASE("a parser's lexer needs no Env that only its actions take") {
    Spec g;
    g.rule("s : 'a'", [](Context<std::reference_wrapper<int>>) {});
    CHECK(tokens_of(g.build().lexer(), "a") == "'a':a");
}

TEST_CASE("errors in a pushed, exclusive state say what the grammar wanted there") {
    const auto parser = spec_of(R"(%state tag exclusive  t_OPEN = '<' -> push(tag)
        t_tag_CLOSE = '>' -> pop  s : OPEN ['|'] CLOSE)")
                            .build_tree();
    check_says(parser.try_parse("<|>").diagnostics(),
               "'|' is no token in the exclusive lexer state 'tag'");
    check_says(parser.try_parse("<").diagnostics(), "expected CLOSE or '|' at the end");
}

TEST_CASE("the diagnostics of a temporary outlive it") {
    const Spec g = spec_of("t_UNUSED = 'u'  s : 'a'");
    std::string codes;
    for (const Diagnostic& one : g.build_tree().warnings()) codes += one.code;
    for (const Diagnostic& one : g.build_tree().try_parse("aa").diagnostics()) codes += one.code;
    CHECK(codes == "unusedsyntax");
}

TEST_CASE("a property that holds strings is refused") {
    CHECK_THROWS_AS(spec_of(R"(t_A = r'\p{RGI_Emoji}')").build_lexer(), GrammarError);
}

}  // namespace
}  // namespace plyx::test
