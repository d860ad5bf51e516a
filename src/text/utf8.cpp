#include "text/utf8.hpp"

#include <unicode/utf8.h>

#include <array>
#include <cstdint>

namespace plyx::detail {

std::optional<char32_t> next_code_point(std::string_view text, std::size_t& offset) {
    UChar32 code_point = 0;
    U8_NEXT(reinterpret_cast<const std::uint8_t*>(text.data()), offset, text.size(), code_point);
    if (code_point < 0) return std::nullopt;
    return static_cast<char32_t>(code_point);
}

void append_utf8(std::string& text, char32_t code_point) {
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code_point);
    text.append(bytes.data(), size);
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (!next_code_point(text, offset)) return start;
    }
    return std::nullopt;
}

}  // namespace plyx::detail
