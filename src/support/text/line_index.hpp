// Lines and columns, computed from byte offsets when they are asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/detail/text_position.hpp"
#include "plyx/diagnostic.hpp"

namespace plyx::detail {

// The longest text that can be held whole, since a tree's offsets have 32 bits.
constexpr std::size_t max_text_size = std::numeric_limits<std::uint32_t>::max() - 1;
Diagnostic text_too_long(std::string file);

// Remembers the line and column at the start of each block of the text, so that any other
// position is counted from nearby. Blocks are indexed only as far as positions have been asked for.
class LineIndex {
public:
    // The text before `first` is never read, so a stream may have discarded it.
    explicit LineIndex(std::string_view text, TextPosition first = {})
        : text_(text), first_(first) {}

    // Call this when the text has grown.
    void follow(std::string_view text) { text_ = text; }

    // Returns a position shortly before `offset`.
    TextPosition known_before(std::size_t offset) {
        const std::size_t block = (offset - first_.offset) / block_size;
        if (block == 0) return first_;
        if (block > block_starts_.size()) extend(block);
        return block_starts_[block - 1];
    }
    TextPosition known_at(std::size_t offset) {
        return known_before(offset).advanced(text_.data(), offset);
    }
    Position position(std::size_t offset);

private:
    static constexpr std::size_t block_size = 4 * TextPosition::block;

    void extend(std::size_t block);

    std::string_view text_;
    TextPosition first_;
    std::vector<TextPosition>
        block_starts_;  // of the blocks after the first, so a short text allocates nothing
};

}  // namespace plyx::detail
