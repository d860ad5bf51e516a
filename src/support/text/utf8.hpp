// Code points in UTF-8 text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace plyx::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Reads the code point at `offset` and moves past it, or past the invalid bytes that stand there.
std::optional<char32_t> next_code_point(std::string_view text, std::size_t& offset);
void append_utf8(std::string& text, char32_t code_point);
std::optional<std::size_t> find_invalid_utf8(std::string_view text);
// The number of bytes at the end of `text` that start a character and do not finish it.
std::size_t unfinished_size(std::string_view text);

constexpr bool is_continuation_byte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

// Whether the byte may be part of a name. Any byte beyond ASCII counts as a letter.
inline bool is_word_byte(char byte) {
    const auto is_in = [&](char first, char last) { return first <= byte && byte <= last; };
    return is_in('a', 'z') || is_in('A', 'Z') || is_in('0', '9') || byte == '_' ||
           static_cast<unsigned char>(byte) >= 0x80;
}

}  // namespace plyx::detail
