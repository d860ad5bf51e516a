#include "frontend/syntax/string_literal.hpp"

#include <charconv>

#include "support/text/character_escape.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {

std::string_view string_body(std::string_view literal) {
    literal.remove_prefix(literal.find_first_of("'\""));
    const std::size_t quotes = literal.size() >= 6 && literal[1] == literal[0] ? 3 : 1;
    return literal.substr(quotes, literal.size() - 2 * quotes);
}

std::string string_value(std::string_view literal) {
    std::string_view rest = string_body(literal);
    if (literal.front() == 'r' || literal.front() == 'R') return std::string(rest);
    std::string value;
    for (std::size_t plain = 0; (plain = rest.find('\\')) != std::string_view::npos;) {
        value += rest.substr(0, plain);
        rest.remove_prefix(plain);
        const std::string_view escape = rest.substr(0, 2);
        if (const auto character = take_character_escape(rest)) {
            if (*character >= 0xD800 && *character < 0xE000) {
                throw Unreadable{escape, "a surrogate is no character"};
            }
            append_utf8(value, *character);
            continue;
        }
        if (escape.back() == '\\' || escape.back() == '\'' || escape.back() == '"') {
            value += escape.back();
        } else if (escape.back() != '\n') {
            value += escape;
        }
        rest.remove_prefix(escape.size());
    }
    return value += rest;
}

std::size_t number_value(std::string_view digits) {
    const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
    const char* end = digits.data() + digits.size();
    int value = 0;
    const auto result =
        std::from_chars(digits.data() + (is_hex ? 2 : 0), end, value, is_hex ? 16 : 10);
    if (result.ec != std::errc() || result.ptr != end) {
        throw Unreadable{digits, "expected a number below 2^31"};
    }
    return static_cast<std::size_t>(value);
}

}  // namespace plyx::detail
