// The line breaks that `%sameline` and `%insert` heed. They are those of ECMAScript: LF, CR, and
// Unicode's separators of lines and paragraphs.
#pragma once

#include <cstddef>
#include <string_view>

namespace plyx::detail {

inline bool is_line_break_at(std::string_view text, std::size_t offset) {
    if (text[offset] != '\xE2') return text[offset] == '\n' || text[offset] == '\r';
    const std::string_view character = text.substr(offset, 3);
    return character == "\xE2\x80\xA8" || character == "\xE2\x80\xA9";
}

}  // namespace plyx::detail
