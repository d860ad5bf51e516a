// The text of a stream: the block that is being filled, and what is still needed of earlier ones.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "input/text_block.hpp"
#include "input/text_needs.hpp"

namespace plyx::detail {

class Window {
public:
    // A new block has at least this much room.
    explicit Window(std::size_t least_room) : least_room_(least_room) {}

    // The present block. Its text ends with the last byte that has come.
    const TextBlock& block() const { return block_; }
    // The block that holds the span; null if that text is gone.
    TextBlock* find(Span span);

    // Whether it should move before it takes so many bytes.
    bool must_move_for(std::size_t size) const;
    // Goes on in a new block, and frees all that is not needed.
    void move(TextNeeds needs);
    // Takes as many of the bytes as fit, and returns the others.
    std::string_view append(std::string_view bytes);

    // Where the last line ends that is not empty.
    std::size_t end_of_last_line() const { return end_of_last_line_; }
    // The first CR of a text that has no LF.
    std::optional<std::size_t> lone_cr() const { return has_lf_ ? std::nullopt : first_cr_; }

private:
    void free_unneeded(const std::vector<TextNeeds::Need>& needs);
    void retire(TextBlock old, const std::vector<TextNeeds::Need>& needs);

    std::size_t least_room_;
    TextBlock block_;
    std::vector<TextBlock> kept_;  // by their starts; they may overlap

    std::size_t end_of_last_line_ = 0;
    std::optional<std::size_t> first_cr_;
    bool has_lf_ = false;
};

}  // namespace plyx::detail
