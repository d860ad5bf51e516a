#include "compiler/codegen/cpp_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace plyx::detail {
namespace {

constexpr std::string_view element_indent = "        ";
constexpr std::size_t element_row_width = 88;

constexpr std::string_view taken_cpp_names =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long main mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq plyx private protected public register reinterpret_cast"
    " requires return short signed sizeof static static_assert static_cast std struct switch"
    " template this thread_local throw true try typedef typeid typename union unsigned using"
    " virtual void volatile wchar_t while xor xor_eq ";

bool is_decimal_digit(char character) {
    return character >= '0' && character <= '9';
}

}  // namespace

bool is_cpp_name_character(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           is_decimal_digit(character) || character == '_';
}

bool can_name_cpp_function(std::string_view name) {
    return !name.empty() && !is_decimal_digit(name.front()) &&
           std::ranges::all_of(name, is_cpp_name_character) &&
           taken_cpp_names.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

std::string cpp_string(std::string_view text) {
    std::string literal = "\"";
    for (const char byte : text) {
        const bool could_be_trigraph = byte == '?' && literal.back() == '?';
        if (byte == '"' || byte == '\\' || could_be_trigraph) {
            literal += {'\\', byte};
        } else if (byte == '\n') {
            literal += "\\n";
        } else if (byte >= ' ' && byte <= '~') {
            literal += byte;
        } else {
            // Unlike a hexadecimal escape, this cannot swallow the next character.
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return literal + '"';
}

// A line a literal, and long lines in pieces, since compilers limit the length of one.
std::string cpp_string_view_list(std::string_view text) {
    std::string list;
    do {
        const std::string_view piece =
            text.substr(0, std::min(text.find('\n'), element_row_width) + 1);
        list += fmt::format("{}{}sv,\n", element_indent, cpp_string(piece));
        text.remove_prefix(piece.size());
    } while (!text.empty());
    return list;
}

std::string cpp_byte_list(std::string_view bytes) {
    std::string list;
    while (!bytes.empty()) {
        std::string row;
        for (; !bytes.empty() && row.size() < element_row_width; bytes.remove_prefix(1))
            row += std::to_string(static_cast<unsigned char>(bytes.front())) + ',';
        list += fmt::format("{}{}\n", element_indent, row);
    }
    return list;
}

}  // namespace plyx::detail
