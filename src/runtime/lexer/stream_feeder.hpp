// Refills the text of a stream. It copies bytes from the caller or from a std::istream into the
// window that the tokenizer reads, and lets the window discard the text that nobody needs any more.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "runtime/input/window.hpp"
#include "runtime/lexer/tokenizer.hpp"
#include "support/text/text_reader.hpp"

namespace plyx::detail {

class StreamFeeder {
public:
    // A function that names the earlier text which the parser still needs.
    using MarkRoots = std::function<void(LiveText&)>;

    // Makes `context` read from a stream. The context and the tokenizer must outlive this object.
    StreamFeeder(ParseContext& context, Tokenizer& tokenizer, MarkRoots mark_roots = {});
    StreamFeeder(const StreamFeeder&) = delete;
    StreamFeeder& operator=(const StreamFeeder&) = delete;

    // Never discard consumed input. Trees, GLR and repair need all of it, so the 4 GiB limit
    // applies.
    void keep_all() { keeps_all_ = true; }

    // The bytes, or the stream, must stay valid until they are used up or replaced.
    void offer(std::string_view bytes) { offered_ = bytes; }
    // Unless `is_verbatim`, a BOM and CRLF are cleaned away where the language has no use for them.
    void read_from(std::istream& in, bool is_verbatim);

    // Call it when the tokenizer has no token yet. It takes bytes until there may be one, and
    // returns false if they run out first.
    bool feed();
    // Tells the tokenizer that the input has ended.
    void close();
    // Call it after the parse has ended. It reads on to the end of any line that an error quotes.
    void finish_excerpts();

private:
    // Returns false if no bytes are available. A running callback may hold views of the text from
    // `viewed_from` on, which must then stay where it is.
    bool take_some(std::optional<std::size_t> viewed_from = {});
    LiveText find_live_text(std::optional<std::size_t> viewed_from);

    ParseContext& context_;
    Tokenizer& tokenizer_;
    MarkRoots mark_roots_;
    Window window_;
    bool keeps_all_ = false;
    bool has_ended_ = false;
    std::string_view offered_;
    std::optional<TextReader> reader_;
};

}  // namespace plyx::detail
