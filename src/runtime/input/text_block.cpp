#include "runtime/input/text_block.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "support/platform/large_pages.hpp"

namespace plyx::detail {

TextBlock::TextBlock(TextBlock& from, Span span, std::size_t room) : begin_(span.begin) {
    const std::size_t first = span.begin - std::min(span.begin, margin);
    room_ = span.end - first + room;
    bytes_ = std::make_unique_for_overwrite<char[]>(room_);
    free_ = bytes_.get();
    prefer_large_pages(free_, room_);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array
    text_ = {reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(free_) - first), first};
    lines_ = LineIndex(text_, from.lines_.known_at(span.begin));
    append(from.text_.substr(first, span.end - first));
}

void TextBlock::append(std::string_view bytes) {
    assert(bytes.size() <= room_);
    free_ = std::copy(bytes.begin(), bytes.end(), free_);
    room_ -= bytes.size();
    text_ = {text_.data(), text_.size() + bytes.size()};
    lines_.follow(text_);
}

}  // namespace plyx::detail
