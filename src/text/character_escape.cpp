#include "text/character_escape.hpp"

#include <unicode/uchar.h>

#include <charconv>
#include <cstdint>

#include "text/compose.hpp"
#include "text/peg.hpp"

namespace plyx::detail {
namespace {

char32_t take_hex_escape(std::string_view& text, std::size_t digits) {
    const std::string_view escape = text.substr(0, 2 + digits);
    std::uint32_t value = 0;
    const char* end =
        std::from_chars(escape.data() + 2, escape.data() + escape.size(), value, 16).ptr;
    if (end != escape.data() + 2 + digits) {
        throw Unreadable{{escape.data(), end},
                         compose("{} needs {} hex digits", escape.substr(0, 2), digits)};
    }
    if (value > UCHAR_MAX_VALUE) throw Unreadable{escape, "Unicode ends at \\U0010ffff"};
    text.remove_prefix(escape.size());
    return value;
}

char32_t take_named_escape(std::string_view& text) {
    const std::size_t close = text.find('}');
    if (!text.starts_with("\\N{") || close == std::string_view::npos) {
        throw Unreadable{text.substr(0, 2), "\\N needs a character's name in braces"};
    }
    const std::string name(text.substr(3, close - 3));
    for (const UCharNameChoice kind : {U_UNICODE_CHAR_NAME, U_CHAR_NAME_ALIAS}) {
        UErrorCode status = U_ZERO_ERROR;
        const UChar32 found = u_charFromName(kind, name.c_str(), &status);
        if (U_FAILURE(status) != 0) continue;
        text.remove_prefix(close + 1);
        return static_cast<char32_t>(found);
    }
    throw Unreadable{text.substr(0, close + 1), "no character has this name"};
}

}  // namespace

std::optional<char32_t> take_character_escape(std::string_view& text) {
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view controls = "\a\b\f\n\r\t\v";
    const char kind = text.size() > 1 ? text[1] : '\0';
    if (const std::size_t index = letters.find(kind); index != std::string_view::npos) {
        text.remove_prefix(2);
        return controls[index];
    }
    if (kind == 'x') return take_hex_escape(text, 2);
    if (kind == 'u') return take_hex_escape(text, 4);
    if (kind == 'U') return take_hex_escape(text, 8);
    if (kind == 'N') return take_named_escape(text);
    if (kind < '0' || kind > '7') return std::nullopt;
    const std::string_view digits = text.substr(1, 3);
    std::uint32_t value = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 8).ptr;
    if (value > 0377) throw Unreadable{text.substr(0, 4), "an octal escape ends at \\377"};
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

}  // namespace plyx::detail
