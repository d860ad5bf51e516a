// Cuts a text into pieces, and says all that came of a run over it.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <istream>
#include <random>
#include <string>
#include <vector>

#include "common/language.hpp"

namespace plyx::test {

using Pieces = std::vector<std::string>;

// Whole, byte by byte, and at random. A short text is also cut in two at each place.
inline std::vector<Pieces> cuts_of(const std::string& text) {
    std::vector<Pieces> all{{text}};
    for (std::size_t i = 1; text.size() <= 40 && i < text.size(); ++i) {
        all.push_back({text.substr(0, i), text.substr(i)});
    }
    std::mt19937 random(static_cast<unsigned>(text.size()));
    for (const std::size_t longest : {1, 7, 300}) {
        Pieces& pieces = all.emplace_back();
        for (std::size_t at = 0; at < text.size(); at += pieces.back().size()) {
            pieces.push_back(text.substr(at, 1 + random() % longest));
        }
    }
    return all;
}

// Has one piece ready at a time, as a pipe would.
class PieceBuffer : public std::streambuf {
public:
    explicit PieceBuffer(Pieces pieces) : pieces_(std::move(pieces)) {}

    std::size_t pieces_read() const { return next_; }
    std::function<void()> at_end = [] {};

private:
    int_type underflow() override {
        if (next_ == pieces_.size() || pieces_[next_].empty()) {
            at_end();
            return traits_type::eof();
        }
        std::string& piece = pieces_[next_++];
        setg(piece.data(), piece.data(), piece.data() + piece.size());
        return traits_type::to_int_type(piece.front());
    }

    Pieces pieces_;
    std::size_t next_ = 0;
};

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

inline std::string described(const Token& token) {
    return fmt::format("{}'{}'@{}:{}:{} ", token.symbol(), token.text(), token.offset(),
                       token.line(), token.column());
}

inline std::string described(const Tree& tree) {
    std::string text;
    tree.walk([&](Tree::Node node) {
        text += fmt::format("{}:{}:{}'{}' ", node.symbol(), node.size(), node.span().begin,
                            node.size() == 0 ? node.text() : "");
    });
    return text;
}

inline std::string described(const std::string& value) {
    return value;
}

inline std::string described(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& one : diagnostics) {
        text += fmt::format("\n{} {}-{} {}-{} {}", one.code, one.span.begin, one.span.end,
                            one.highlight.begin, one.highlight.end, one.render());
    }
    return text;
}

template <class T>
std::string described(const Result<T>& result) {
    std::string text = described(result.diagnostics()) + (result.incomplete() ? "incomplete " : "");
    if constexpr (std::is_void_v<T>) {
        return text + (result.has_value() ? "accepted" : "");
    } else {
        return result.has_value() ? text + described(result.value()) : text;
    }
}

inline std::string described(TokenRange tokens) {
    std::string text;
    for (const Token& token : tokens) text += described(token);
    return text + described(tokens.diagnostics());
}

template <class T>
Result<T> written(const Parser<T>& parser, const Pieces& pieces, const Options& options = {}) {
    Stream<T> stream = parser.stream("<input>", options);
    for (const std::string& piece : pieces) stream.write(piece);
    return stream.finish();
}

template <class T>
Result<T> read(const Parser<T>& parser, const Pieces& pieces, const Options& options = {}) {
    PieceBuffer buffer(pieces);
    std::istream in(&buffer);
    return parser.try_parse_stream(in, "<input>", verbatim, options);
}

// Blocks are no larger than a token may be, so with these the text moves all the time.
inline Options cramped(std::size_t max_token_size = 200) {
    return {.max_token_size = max_token_size, .max_kept_text = 0};
}

template <class T>
void check_cuts(const Parser<T>& parser, const std::string& text, const Options& options = {}) {
    CAPTURE(text);
    const std::string whole = described(parser.try_parse(text, options));
    for (const Pieces& pieces : cuts_of(text)) {
        CAPTURE(pieces.size());
        REQUIRE(described(written(parser, pieces, options)) == whole);
    }
    REQUIRE(described(read(parser, cuts_of(text).end()[-2], options)) == whole);
}

inline void check_cuts(const Lexer& lexer, const std::string& text, const Options& options = {}) {
    CAPTURE(text);
    const std::string whole = described(lexer.try_tokenize(text, options));
    for (const Pieces& pieces : cuts_of(text)) {
        CAPTURE(pieces.size());
        PieceBuffer buffer(pieces);
        std::istream in(&buffer);
        REQUIRE(described(lexer.try_tokenize_stream(in, "<input>", verbatim, options)) == whole);
    }
}

// Seeded texts of these words: many short ones, and two that fill several cramped blocks.
inline std::vector<std::string> texts_of(const std::vector<std::string>& words) {
    std::mt19937 random(19);
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < 32; ++i) {
        std::string& text = texts.emplace_back();
        for (std::size_t count = i < 2 ? 600 : i / 3; count > 0; --count) {
            text += words[random() % words.size()];
        }
    }
    return texts;
}

}  // namespace plyx::test
