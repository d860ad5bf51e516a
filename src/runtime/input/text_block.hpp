// A stretch of a stream's text. It never moves, so a view of it is valid for as long as it lives.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "plyx/span.hpp"
#include "support/text/line_index.hpp"

namespace plyx::detail {

class TextBlock {
public:
    // A block also holds this many bytes of the text before it. An error's excerpt, a lookbehind
    // and the eight-byte load that reads a number all reach back before their token.
    static constexpr std::size_t margin = 128;

    // Makes the empty block with which a stream starts.
    TextBlock() = default;
    // Copies the text at `span`, and has room for `room` more bytes.
    TextBlock(TextBlock& from, Span span, std::size_t room);

    Span span() const { return {begin_, text_.size()}; }
    // Returns a view that is indexed by offsets from the start of the stream, so that no caller
    // has to translate them. Only `span()` and the margin before it exist in memory.
    std::string_view text() const { return text_; }
    LineIndex& lines() { return lines_; }

    std::size_t room() const { return room_; }
    // The caller must pass no more than `room()` bytes.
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
