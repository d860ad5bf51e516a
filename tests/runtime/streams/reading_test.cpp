// A file gives one value, whichever call reads it.
#include <sstream>
#include <string>
#include <string_view>

#include "runtime/streams/support.hpp"

namespace plyx::test {
namespace {

const std::string saved_on_windows = "\xEF\xBB\xBFk=v\r\n";

// Its value is the key and the value, with a bar between them.
Parser<std::string> pair_parser(const char* text_pattern, const char* flags = "") {
    Spec g;
    g.flags(flags);
    g.token("TEXT", text_pattern);
    g.rule(R"(pair : TEXT '=' TEXT '\n')",
           [](std::string key, std::string value) { return key.append("|").append(value); });
    return g.build<std::string>();
}

std::string streamed(const Parser<std::string>& parser, const Pieces& pieces) {
    PieceBuffer buffer(pieces);
    std::istream in(&buffer);
    return parser.parse_stream(in, "file");
}

TEST_CASE("a stream is read without its BOM and with LF for CRLF, wherever it is cut") {
    const auto parser = pair_parser(R"([^=\n]+)");
    std::istringstream file(saved_on_windows);
    CHECK(parser.parse(Source::read(file, "file")) == "k|v");
    for (const Pieces& pieces : cuts_of(saved_on_windows)) CHECK(streamed(parser, pieces) == "k|v");
    for (const Pieces& pieces : cuts_of("\xEF\xBB\xBEk\r=\xEF\xBB\xBF\r\r\n"))
        CHECK(streamed(parser, pieces) == "\xEF\xBB\xBEk\r|\xEF\xBB\xBF\r");

    std::istringstream again(saved_on_windows);
    CHECK(described(parser.lexer().tokenize_stream(again, "file")) ==
          described(parser.lexer().tokenize("k=v\n")));
}

TEST_CASE("a text in memory is read from after its BOM, and keeps its offsets") {
    CHECK(pair_parser(R"([^=\n]+)").parse("\xEF\xBB\xBFk=v\n") == "k|v");
    CHECK(pair_parser(R"([^=\n]+)", "bytes").parse("\xEF\xBB\xBFk=v\n") == "\xEF\xBB\xBFk|v");
    for (const char* pattern : {"^a", R"(\Aa)", "(?m:^)a", "(?<!.)a", R"(^(a)\1?)"}) {
        Spec g;
        g.token("FIRST", pattern);
        CHECK(described(g.build_lexer().try_tokenize("\xEF\xBB\xBF"
                                                     "a")) == "FIRST'a'@3:1:1 ");
    }
    const char* blocks = "%indent  t_ignore = ' '  t_A = 'a'";
    CHECK(tokens_of(blocks, "\xEF\xBB\xBF a\n a") == tokens_of(blocks, " a\n a"));
}

TEST_CASE("verbatim, write and the flag bytes keep a BOM and CRLF") {
    const std::string kept = "\xEF\xBB\xBFk|v\r";
    const auto parser = pair_parser(R"([^=\n]+)");
    std::istringstream file(saved_on_windows);
    CHECK(parser.parse(Source::read(file, "file", verbatim)) == kept);
    CHECK(read(parser, {saved_on_windows}).value() == kept);
    CHECK(written(parser, {saved_on_windows}).value() == kept);
    CHECK(streamed(pair_parser(R"([^=\n]+)", "bytes"), {saved_on_windows}) == kept);
}

TEST_CASE("a stream keeps the CR or the BOM that its language names") {
    for (const char* pattern : {R"([\w\r]+)", R"([\w\x0D]+)", R"([\w\015]+)", "[\\w\r]+"})
        CHECK(streamed(pair_parser(pattern), {saved_on_windows}) == "k|v\r");
    CHECK(streamed(pair_parser(R"([\w\ufeff]+)"), {saved_on_windows}) == "\xEF\xBB\xBFk|v");
    for (const char* pattern : {R"(\\r|[^=\n]+)", R"([^=\r\n]+)", "[^]=\r\n]+"})
        CHECK(streamed(pair_parser(pattern), {saved_on_windows}) == "k|v");
}

}  // namespace
}  // namespace plyx::test
