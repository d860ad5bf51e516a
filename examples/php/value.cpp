#include "value.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr std::size_t longest_string = std::size_t{128} << 20;

template <class T, class... Base>
bool read_whole(std::string_view text, T& number, Base... base) {
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size();
}

Value to_number(const Value& value) {
    const auto* given = std::get_if<std::string>(&value);
    if (given == nullptr) return value;
    constexpr const char* blanks = " \t\n\r\v\f";
    std::string text = given->substr(0, given->find_last_not_of(blanks) + 1);
    text.erase(0, text.find_first_not_of(blanks));
    if (std::int64_t whole = 0;
        read_whole(text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text, whole))
        return whole;
    char* end = nullptr;
    const double real = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' ||
        text.find_first_not_of("0123456789+-.eE") != std::string::npos) {
        throw RunError("this needs a number, and the string is none");
    }
    return real;
}

double to_real(const Value& number) {
    return number.index() == 0 ? static_cast<double>(std::get<0>(number))
                               : std::get<double>(number);
}

std::int64_t to_integer(const Value& value) {
    const Value number = to_number(value);
    if (number.index() == 0) return std::get<0>(number);
    const double real = to_real(number);
    if (real != std::trunc(real) || std::abs(real) >= 0x1p63)
        throw RunError("this needs an integer, not " + to_text(number));
    return static_cast<std::int64_t>(real);
}

// As printf's %.14G, but 1e25 is 1.0E+25 and 1e-7 is 1.0E-7.
std::string real_to_text(double real) {
    if (std::isnan(real)) return "NAN";
    std::array<char, 32> buffer{};
    std::string text(buffer.data(), static_cast<std::size_t>(std::snprintf(
                                        buffer.data(), buffer.size(), "%.14G", real)));
    const std::size_t exponent = text.find('E');
    if (exponent == std::string::npos) return text;
    if (text[exponent + 2] == '0') text.erase(exponent + 2, 1);
    return text.find('.') == std::string::npos ? text.insert(exponent, ".0") : text;
}

std::string substring(const std::string& text, std::span<const Value> bounds) {
    const std::int64_t size = std::ssize(text);
    const std::int64_t offset = std::clamp(to_integer(bounds[0]), -size, size);
    const std::int64_t begin = offset < 0 ? size + offset : offset;
    const std::int64_t length =
        bounds.size() > 1 ? std::clamp(to_integer(bounds[1]), -size, size) : size;
    const std::int64_t kept =
        length < 0 ? std::max<std::int64_t>(size + length - begin, 0) : length;
    return text.substr(static_cast<std::size_t>(begin), static_cast<std::size_t>(kept));
}

std::string repeated(const std::string& text, std::int64_t times) {
    if (times < 0) throw RunError("str_repeat needs a count of 0 or more");
    if (text.empty()) return text;
    if (static_cast<std::size_t>(times) > longest_string / text.size())
        throw RunError("the string would be longer than 128 MiB");
    std::string result;
    while (times-- > 0) result += text;
    return result;
}

std::string upper_case(std::string text) {
    for (char& letter : text)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return text;
}

}  // namespace

Value number_literal(std::string_view digits) {
    const int base = digits.starts_with('0') ? 8 : 10;
    if (digits.find_first_not_of(base == 8 ? "01234567" : "0123456789") != std::string_view::npos) {
        throw RunError("invalid number: it has the digits 0 to 9, or after a leading 0, up to 7");
    }
    if (std::int64_t whole = 0; read_whole(digits, whole, base)) return whole;
    if (base == 10) return to_number(std::string(digits));
    double real = 0;
    for (const char digit : digits) real = real * base + (digit - '0');
    return real;
}

std::string unescaped(std::string_view text) {
    constexpr std::string_view letters = "ntrvef\\$\"";
    constexpr std::string_view meanings = "\n\t\r\v\x1b\f\\$\"";
    std::string result;
    while (!text.empty()) {
        std::size_t size = 1;
        char meant = text[0];
        if (text[0] == '\\' && text.size() > 1) {
            if (text.starts_with("\\u{")) throw RunError("\\u{...} is not in this subset of PHP");
            const bool is_hex = text[1] == 'x';
            const std::string_view digits = is_hex ? text.substr(2, 2) : text.substr(1, 3);
            unsigned code = 0;
            const char* end =
                std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hex ? 16 : 8)
                    .ptr;
            if (const std::size_t index = letters.find(text[1]); index != std::string_view::npos) {
                size = 2;
                meant = meanings[index];
            } else if (end != digits.data()) {
                size = static_cast<std::size_t>(end - text.data());
                meant = static_cast<char>(code);
            }
        }
        result += meant;
        text.remove_prefix(size);
    }
    return result;
}

std::string to_text(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
    if (const auto* real = std::get_if<double>(&value)) return real_to_text(*real);
    return std::get<std::string>(value);
}

Value calculate(char operation, const Value& left, const Value& right) {
    const Value a = to_number(left);
    const Value b = to_number(right);
    if (operation == '/' && to_real(b) == 0) throw RunError("division by zero");
    // Integers stay integers for as long as the result is one.
    if (a.index() == 0 && b.index() == 0) {
        const std::int64_t x = std::get<0>(a);
        const std::int64_t y = std::get<0>(b);
        std::int64_t exact = 0;
        if (operation == '+' && !__builtin_add_overflow(x, y, &exact)) return exact;
        if (operation == '-' && !__builtin_sub_overflow(x, y, &exact)) return exact;
        if (operation == '*' && !__builtin_mul_overflow(x, y, &exact)) return exact;
        if (operation == '/' && (x != INT64_MIN || y != -1) && x % y == 0) return x / y;
    }
    const double x = to_real(a);
    const double y = to_real(b);
    return operation == '+' ? x + y : operation == '-' ? x - y : operation == '*' ? x * y : x / y;
}

Value call(std::string_view function, std::span<const Value> arguments) {
    const std::string name = upper_case(std::string(function));
    const auto text = [&](std::size_t least, std::size_t most) {
        if (arguments.size() >= least && arguments.size() <= most) return to_text(arguments[0]);
        throw RunError(std::string(function) + "() has the wrong number of arguments");
    };
    if (name == "STRLEN") return std::int64_t{std::ssize(text(1, 1))};
    if (name == "STRTOUPPER") return upper_case(text(1, 1));
    if (name != "SUBSTR" && name != "STR_REPEAT")
        throw RunError("there is no function " + std::string(function) + "()");
    const std::string subject = text(2, name == "SUBSTR" ? 3 : 2);
    return name == "SUBSTR" ? substring(subject, arguments.subspan(1))
                            : repeated(subject, to_integer(arguments[1]));
}
