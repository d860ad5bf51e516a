// Lines and columns, computed from byte offsets when they are asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/detail/mark.hpp"
#include "plyx/diagnostic.hpp"

namespace plyx::detail {

// Of a text that is held whole, since a tree's offsets have 32 bits.
constexpr std::size_t max_text_size = std::numeric_limits<std::uint32_t>::max() - 1;
Diagnostic text_too_long(std::string file);

// Keeps a mark for each block of the text, as far as the text has been asked about.
class LineIndex {
public:
    // It reads nothing before `first`.
    explicit LineIndex(std::string_view text, Mark first = {}) : text_(text), first_(first) {}

    // For a text that has grown.
    void follow(std::string_view text) { text_ = text; }

    // A mark shortly before `offset`.
    Mark mark_before(std::size_t offset) {
        const std::size_t block = (offset - first_.offset) / block_size;
        if (block == 0) return first_;
        if (block > marks_.size()) extend(block);
        return marks_[block - 1];
    }
    Mark mark_at(std::size_t offset) { return mark_before(offset).advanced(text_.data(), offset); }
    Position position(std::size_t offset);

private:
    static constexpr std::size_t block_size = 4 * Mark::block;

    void extend(std::size_t block);

    std::string_view text_;
    Mark first_;
    std::vector<Mark> marks_;  // of the blocks after the first, so a short text allocates nothing
};

}  // namespace plyx::detail
