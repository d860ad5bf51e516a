#include "frontend/syntax/c_literal.hpp"

#include <charconv>
#include <cstdint>

#include "support/text/utf8.hpp"

namespace plyx::detail {

std::optional<char32_t> take_c_escape(std::string_view& text) {
    constexpr std::string_view letters = "abfnrtv\\'\"?";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"?";
    const char kind = text.size() > 1 ? text[1] : '\0';
    if (const std::size_t index = letters.find(kind); index != std::string_view::npos) {
        text.remove_prefix(2);
        return meanings[index];
    }
    const std::size_t universal = kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
    const bool is_hex = kind == 'x' || universal != 0;
    const std::string_view digits = !is_hex          ? text.substr(1, 3)
                                    : universal != 0 ? text.substr(2, universal)
                                                     : text.substr(2);
    std::uint32_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, is_hex ? 16 : 8);
    const bool is_character = universal == 0 ? value <= 0xFF
                                             : end == digits.data() + universal &&
                                                   value <= 0x10FFFF && value >> 11 != 0xD800 >> 11;
    if (error != std::errc() || !is_character) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

std::string c_literal_value(std::string_view literal) {
    std::string_view rest = literal.substr(1, literal.size() - 2);
    std::string value;
    for (std::size_t plain = 0; (plain = rest.find('\\')) != std::string_view::npos;) {
        value += rest.substr(0, plain);
        rest.remove_prefix(plain);
        if (const auto character = take_c_escape(rest)) {
            append_utf8(value, *character);
            continue;
        }
        const std::string_view escape = rest.substr(0, 2);
        if (escape != "\\\n") value += escape;
        rest.remove_prefix(escape.size());
    }
    return value += rest;
}

}  // namespace plyx::detail
