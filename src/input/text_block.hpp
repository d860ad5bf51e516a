// A stretch of a stream's text. It never moves, so a view of it is valid for as long as it lives.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "plyx/span.hpp"
#include "text/line_index.hpp"

namespace plyx::detail {

class TextBlock {
public:
    // It also holds this much of the text before it: enough for an excerpt, for the character
    // before a token, and for the bytes that are loaded with a short number.
    static constexpr std::size_t margin = 128;

    // The start of a stream.
    TextBlock() = default;
    // Copies the text at `span`, and has room for `room` more bytes.
    TextBlock(TextBlock& from, Span span, std::size_t room);

    Span span() const { return {begin_, text_.size()}; }
    // The stream's offsets index it, so it starts where the stream did. But only the span and the
    // margin may be read.
    std::string_view text() const { return text_; }
    LineIndex& lines() { return lines_; }

    std::size_t room() const { return room_; }
    // They must fit the room.
    void append(std::string_view bytes);

private:
    std::unique_ptr<char[]> bytes_;
    char* free_ = nullptr;
    std::size_t room_ = 0;
    std::size_t begin_ = 0;
    std::string_view text_ = "";
    LineIndex lines_{text_};
};

}  // namespace plyx::detail
