#include "support/text/utf8.hpp"

namespace plyx::detail {

std::optional<char32_t> next_code_point(std::string_view text, std::size_t& offset) {
    const auto lead = static_cast<unsigned char>(text[offset++]);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
    const unsigned trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    // The second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
    unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    char32_t code_point = lead & (0x3FU >> trailing);
    for (unsigned i = 0; i < trailing; ++i, ++offset, least = 0x80, most = 0xBF) {
        if (offset == text.size()) return std::nullopt;
        const auto byte = static_cast<unsigned char>(text[offset]);
        if (byte < least || byte > most) return std::nullopt;
        code_point = code_point << 6 | (byte & 0x3FU);
    }
    return code_point;
}

void append_utf8(std::string& text, char32_t code_point) {
    constexpr char32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned trailing = code_point < 0x80      ? 0
                        : code_point < 0x800   ? 1
                        : code_point < 0x10000 ? 2
                                               : 3;
    text += static_cast<char>(leads[trailing] | code_point >> 6 * trailing);
    while (trailing-- > 0) text += static_cast<char>(0x80 | (code_point >> 6 * trailing & 0x3F));
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (!next_code_point(text, offset)) return start;
    }
    return std::nullopt;
}

std::size_t unfinished_size(std::string_view text) {
    for (std::size_t size = 1; size <= 3 && size <= text.size(); ++size) {
        std::size_t offset = text.size() - size;
        if (is_continuation_byte(text[offset])) continue;
        return !next_code_point(text, offset) && offset == text.size() ? size : 0;
    }
    return 0;
}

}  // namespace plyx::detail
