// Streams, as release 0.2 names them.
#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <sstream>
#include <string>
#include <vector>

TEST_CASE("a stream is written to, or read from a std::istream") {
    plyx::Spec g;
    g.token<int>("NUMBER", "[0-9]+");
    g.rule("sum : NUMBER '+' NUMBER", [](int a, int b) { return a + b; });
    const plyx::Parser<int> parser = g.build<int>();
    const plyx::Options options{.max_token_size = 100, .max_depth = 100, .max_kept_text = 100};

    plyx::Stream<int> stream = parser.stream("socket", options);
    CHECK(stream.write("1+2"));
    CHECK(stream.write(std::string("0")));
    CHECK(stream.diagnostics().empty());
    const plyx::Result<int> result = stream.finish();
    CHECK(result.value() == 21);

    std::istringstream good("3+4");
    std::istringstream bad("3+");
    CHECK(parser.parse_stream(good, "good") == 7);
    CHECK(parser.try_parse_stream(bad, "bad", options).diagnostics().at(0).file == "bad");

    std::istringstream numbers("5+6");
    std::vector<std::string> texts;
    for (const plyx::Token& token : parser.lexer().tokenize_stream(numbers, "numbers")) {
        texts.emplace_back(token.text());
    }
    CHECK(texts == std::vector<std::string>{"5", "+", "6"});
    std::istringstream illegal("?");
    plyx::TokenRange tokens = parser.lexer().try_tokenize_stream(illegal, "illegal", options);
    CHECK(tokens.begin() == tokens.end());
    CHECK(tokens.diagnostics().size() == 1);
}
