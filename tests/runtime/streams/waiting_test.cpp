// When a stream answers, what it waits for, and when it stops waiting.
#include <fstream>
#include <sstream>

#include "api/compiled_grammar.hpp"
#include "runtime/lexer/stream_feeder.hpp"
#include "runtime/streams/support.hpp"

namespace plyx::test {
namespace {

Spec statements(std::string& log) {
    Spec g;
    g.ignore(" ");
    g.token("WORD", "[a-zé]+");
    g.token("STRING", R"("[^"]*")");
    g.token("END", R"(;|\r?\n)");
    g.rule("all : | all statement");
    g.rule("statement : (WORD | STRING) END", [&log](std::string_view word, Skip) { log += word; });
    g.rule("statement : '(' all ')'");
    return g;
}

TEST_CASE("an action runs as soon as its last token cannot grow") {
    std::string log;
    auto stream = statements(log).build<void>().stream("socket");
    for (const auto& [piece, seen] : {std::pair{"a", ""},
                                      {"b;", "ab"},
                                      {"\xC3", "ab"},
                                      {"\xA9\r", "ab"},
                                      {"\n", "abé"},
                                      {"", "abé"},
                                      {"c\n", "abéc"}}) {
        CHECK(stream.write(piece));
        CHECK(log == seen);
    }
    CHECK(stream.finish().ok());
    CHECK_THROWS_AS(stream.write("a"), std::logic_error);
    CHECK_THROWS_AS((void)stream.finish(), std::logic_error);
}

TEST_CASE("a read waits for no more than is there") {
    std::string log;
    const auto parser = statements(log).build<void>();
    PieceBuffer lines({"a\n", "b\n"});
    lines.at_end = [&] { CHECK(log == "ab"); };
    std::istream in(&lines);
    parser.parse_stream(in, "pipe");

    PieceBuffer words({"a;", "b;"});
    in.rdbuf(&words);
    std::string reads;
    for (const Token& token : parser.lexer().tokenize_stream(in, "pipe")) {
        reads += fmt::format("{}{}", token.text(), words.pieces_read());
    }
    CHECK(reads == "a1;1b2;2");
}

TEST_CASE("a write says when an error has ended the parse, and later ones finish its excerpt") {
    std::string log;
    auto stream = statements(log).build<void>().stream("socket");
    CHECK(stream.write("a?;"));
    CHECK(places_of(stream.diagnostics()) == "1:2 illegal");
    CHECK(!stream.write(";"));
    CHECK(!stream.write("b;\nc;"));
    const auto result = stream.finish();
    CHECK(places_of(result.diagnostics()) == "1:2 illegal, 1:4 syntax");
    CHECK(result.diagnostics()[1].excerpt == "a?;;b;");
    CHECK(result.diagnostics()[1].file == "socket");
    CHECK(log == "a");
}

TEST_CASE("an exception from an action ends the parse") {
    Spec g;
    g.rule("all : 'a' ';'", [] { throw std::runtime_error("no"); });
    auto stream = g.build<void>().stream("socket");
    CHECK_THROWS_AS(stream.write("a;"), std::runtime_error);
    CHECK(!stream.write("a;"));
    check_says(stream.finish().diagnostics(), "an exception ended the parse");
}

TEST_CASE("an action cannot write to its own stream") {
    std::optional<Stream<void>> stream;
    Spec g;
    g.rule("all : 'a' ';'", [&] { stream->write("a;"); });
    stream = g.build<void>().stream("socket");
    CHECK_THROWS_AS(stream->write("a;"), std::logic_error);
    CHECK(!stream->finish().ok());
}

TEST_CASE("a failed read is an error, and not the end of the input") {
    std::string log;
    const auto parser = statements(log).build<void>();
    const auto failure = [](auto run) {
        PieceBuffer buffer({"a;"});
        buffer.at_end = [] { throw std::runtime_error("the line is down"); };
        std::istream in(&buffer);
        return errors_of([&] { run(in); });
    };
    check_says(failure([&](std::istream& in) { (void)parser.try_parse_stream(in, "socket"); }),
               "socket: error: cannot read the file: the line is down");
    check_says(failure([&](std::istream& in) {
                   described(parser.lexer().try_tokenize_stream(in, "socket"));
               }),
               "the line is down");
    std::ifstream missing("no such file");
    CHECK_THROWS_AS(parser.parse_stream(missing, "missing"), FileError);
    std::ifstream directory(".");
    CHECK_THROWS_AS(parser.parse_stream(directory, "directory"), FileError);
}

TEST_CASE("a token past the limit is an error, however it is cut") {
    std::string log;
    const auto parser = statements(log).build<void>();
    const Options options{.max_token_size = 50};
    for (const Pieces& pieces : cuts_of("a;" + repeated(" ", 200) + repeated("b", 50) + ";")) {
        CHECK(written(parser, pieces, options).ok());
    }
    for (const std::string& token : {repeated("b", 51) + ";", '"' + repeated("b", 500)}) {
        for (const Pieces& pieces : cuts_of("a;\"x\"\n" + token)) {
            const auto result = written(parser, pieces, options);
            CHECK(places_of(result.diagnostics()) == "2:1 limit");
            check_says(result.diagnostics(), "max_token_size of 50");
        }
        std::istringstream in(token);
        check_says(
            errors_of([&] { described(parser.lexer().tokenize_stream(in, "pipe", options)); }),
            "max_token_size of 50");
    }
    check_says(parser.try_parse(repeated("b", 51) + ";", options).diagnostics(),
               "max_token_size of 50");
    check_says(errors_of([&] { described(parser.lexer().tokenize(repeated("b", 51), options)); }),
               "max_token_size of 50");
}

TEST_CASE("so is a nesting") {
    std::string log;
    const auto parser = statements(log).build<void>();
    const auto nested = [](std::size_t depth) {
        return repeated("(", depth) + repeated(")", depth);
    };
    for (const std::size_t depth : {3, 300}) {
        const Options options{.max_depth = 2 * depth + 2};
        CHECK(written(parser, {nested(depth)}, options).ok());
        check_says(written(parser, {nested(depth + 1)}, options).diagnostics(),
                   "the limit max_depth of");
        CHECK(parser.try_parse(nested(depth), options).ok());
        for (const bool repair : {false, true}) {
            const auto result =
                parser.try_parse(nested(depth + 1), {.repair = repair, .max_depth = 2 * depth + 2});
            check_says(result.diagnostics(), "the limit max_depth of");
        }
    }
    CHECK(parser.try_parse(nested(500'001)).ok());

    const Lexer lexer = spec_of("%state s inclusive\nt_OPEN = '<' -> push(s)").build_lexer();
    std::istringstream in("<<<<<");
    CHECK(places_of(errors_of([&] {
              described(lexer.tokenize_stream(in, "pipe", {.max_depth = 3}));
          })) == "1:4 limit");
}

// How many times over the tokenizer reads an unfinished token that is fed a byte at a time.
std::size_t count_tries(const Spec& spec, const std::string& text) {
    const auto parser = spec.build<void>();
    const detail::CompiledGrammar& compiled = *detail::CompiledGrammar::of(parser);
    const Input input("");
    const Options options;
    detail::ParseContext context(compiled, input, options);
    detail::Tokenizer tokenizer(context, compiled.matcher);
    detail::StreamFeeder feeder(context, tokenizer);
    std::size_t bytes_tried = 0;
    for (std::size_t size = 1; size <= text.size(); ++size) {
        feeder.offer(std::string_view(text).substr(size - 1, 1));
        if (!feeder.feed()) continue;
        bytes_tried += size;
        detail::TokenMatch token{};
        detail::FastPath fast_path;
        REQUIRE(!tokenizer.next(token, fast_path));
    }
    return bytes_tried / text.size();
}

TEST_CASE("a huge token that comes a byte at a time is read only a few times") {
    const std::string text = '"' + repeated("é\n", 10'000);
    CHECK(count_tries(spec_of("t_S = '\"[^\"]*\"'\nall : S"), text) == 0);
    CHECK(count_tries(spec_of("%contextual\nt_S = '\"[^\"]*\"'\nt_Q = '\"'\nall : S | 'x' Q"),
                      text) == 0);
    CHECK(count_tries(spec_of(R"(t_S = r'(")(?=[\s\S]*?\1)'  all : S)"), text) < 30);
}

// `#3abc` is a token of five bytes, and `<` takes all up to the last `>`.
Spec by_hand(int* calls) {
    Spec g;
    g.token("COUNTED", "#[0-9]", [calls](Lexeme& t) {
        t.resize(2 + static_cast<std::size_t>(t.text()[1] - '0'));
        ++*calls;
        return std::string(t.text().substr(2));
    });
    g.token("GREEDY", "<", [](Lexeme& t) {
        const std::string_view before = t.text();
        t.resize(t.rest().rfind('>') + 2);
        return std::string(before) + std::string(t.text());
    });
    g.rule("all :", [] { return std::string(); });
    g.rule("all : all COUNTED | all GREEDY",
           [](const std::string& all, const std::string& one) { return all + one + ' '; });
    return g;
}

TEST_CASE("a callback that scans by hand waits for its text") {
    int calls = 0;
    const auto parser = by_hand(&calls).build<std::string>();
    check_cuts(parser, "#3a#1#0<a>#1>b>#2ab");
    check_cuts(parser, repeated("#9123456789", 80) + "<" + repeated(">", 150), cramped());

    calls = 0;
    auto stream = parser.stream("socket");
    stream.write("#3ab");
    CHECK(calls == 0);
    stream.write("c");
    CHECK(calls == 1);
    check_says(errors_of([&] { (void)written(parser, {"#3a"}); }),
               "cannot resize the token to 5 bytes");
    check_says(written(parser, {"<", repeated("a", 500)}, cramped()).diagnostics(),
               "max_token_size");
}

TEST_CASE("one that cannot be run twice is refused, unless the text can be read at once") {
    Spec g;
    g.token("TWO", "a", [](Lexeme& t, Context<int> calls) {
        ++*calls;
        t.resize(2);
    });
    g.rule("all : TWO+");
    const auto parser = g.build<void>();
    int calls = 0;
    CHECK(read(parser, {"a", "ba", "b"}, {.env = &calls}).ok());
    CHECK(calls == 2);
    CHECK(written(parser, {repeated("ab", 100)}, cramped(17)).ok());
    check_says(errors_of([&] {
                   (void)written(parser, {"a", "b"});
               }),
               "takes a Context that is not const");
}

TEST_CASE("a rule on Boost.Regex may look far back") {
    const Lexer lexer = spec_of("t_ignore = 'a'\nt_B = '(?<=a{1000})b'").build_lexer();
    PieceBuffer buffer({repeated("a", 70'000), "b"});
    std::istream in(&buffer);
    CHECK(described(lexer.try_tokenize_stream(in, "pipe", cramped())) == "B'b'@70000:1:70001 ");
}

}  // namespace
}  // namespace plyx::test
