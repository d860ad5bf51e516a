// A sliding window over a stream, which holds only the text that the parse still needs.
//
// New bytes go into the current block. When that is full, the window moves: it starts a new block
// with the text that the lexer has not finished, keeps the older spans that a LiveText lists, and
// frees the rest.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/input/live_text.hpp"
#include "runtime/input/text_block.hpp"

namespace plyx::detail {

class Window {
public:
    // A new block has at least `least_room`. Looking for line breaks in the freed text is slow on
    // a long line, so it is done only for a grammar that heeds them.
    Window(std::size_t least_room, bool heeds_line_breaks)
        : least_room_(least_room), heeds_line_breaks_(heeds_line_breaks) {}

    // The current block. Its text ends with the last byte that has come.
    const TextBlock& block() const { return block_; }
    // The block that holds the span; null if that text is gone.
    TextBlock* find(Span span);

    // True if the caller should call `move` before it appends `size` bytes.
    bool must_move_for(std::size_t size) const;
    // Starts a new block, and frees all earlier text that `live` does not list.
    void move(LiveText live);
    // Takes as many of the bytes as fit, and returns the others.
    std::string_view append(std::string_view bytes);

    // The offset at which the last non-empty line ends. An error at the end is shown there.
    std::size_t end_of_last_line() const { return end_of_last_line_; }
    // If the text has a CR but no LF, as an old Mac file does, returns the first CR's offset.
    std::optional<std::size_t> lone_cr() const { return has_lf_ ? std::nullopt : first_cr_; }
    // The offset of the last line break before the current block, if line breaks are heeded.
    std::optional<std::size_t> last_line_break_before_block() const { return last_line_break_; }

private:
    void note_last_line_break(Span leaving);
    void free_unneeded(const std::vector<LiveText::Part>& live);
    void retire(TextBlock old, const std::vector<LiveText::Part>& live);

    std::size_t least_room_;
    bool heeds_line_breaks_;
    TextBlock block_;
    std::vector<TextBlock> kept_;  // Earlier blocks, sorted by offset. They may overlap.

    std::size_t end_of_last_line_ = 0;
    std::optional<std::size_t> first_cr_;
    bool has_lf_ = false;
    std::optional<std::size_t> last_line_break_;
};

}  // namespace plyx::detail
