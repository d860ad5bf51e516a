// Code points in UTF-8 text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace plyx::detail {

// Reads the code point at `offset` and moves past it, or past the invalid bytes that stand there.
std::optional<char32_t> next_code_point(std::string_view text, std::size_t& offset);
void append_utf8(std::string& text, char32_t code_point);
std::optional<std::size_t> find_invalid_utf8(std::string_view text);

constexpr bool is_continuation_byte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

}  // namespace plyx::detail
