#include "support/text/escape.hpp"

#include <algorithm>
#include <cstdint>

#include "support/text/compose.hpp"
#include "support/text/unicode.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

std::string python_escape(std::uint32_t character) {
    if (character == '\n') return "\\n";
    if (character == '\r') return "\\r";
    if (character == '\t') return "\\t";
    if (character < 0x100) return "\\x" + hexadecimal(character, 2);
    if (character < 0x10000) return "\\u" + hexadecimal(character, 4);
    return "\\U" + hexadecimal(character, 8);
}

// Escapes what is not printable, and puts a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const auto character = next_code_point(text, offset);
        const std::string_view bytes = text.substr(start, offset - start);
        if (!character) {
            for (const char byte : bytes) result += python_escape(static_cast<std::uint8_t>(byte));
        } else if (!is_printable(*character)) {
            result += python_escape(*character);
        } else {
            if (special.find(bytes) != std::string_view::npos) result += '\\';
            result += bytes;
        }
    }
    return result;
}

}  // namespace

std::string python_repr(std::string_view text) {
    const auto has = [&](char quote) { return text.find(quote) != std::string_view::npos; };
    const char quote = has('\'') && !has('"') ? '"' : '\'';
    return quote + escaped(text, std::string{quote, '\\'}) + quote;
}

std::string short_repr(std::string_view text) {
    constexpr std::size_t most_bytes = 40;
    std::size_t shown = 0;
    while (shown < std::min(text.size(), most_bytes)) next_code_point(text, shown);
    return python_repr(text.substr(0, shown)) + (shown < text.size() ? "..." : "");
}

std::string printable(std::string_view text) {
    return escaped(text, "");
}

std::string json_string(std::string_view text) {
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    constexpr std::string_view letters = "\"\\bfnrt";
    constexpr char32_t replacement = 0xFFFD;
    std::string result = "\"";
    for (std::size_t offset = 0; offset < text.size();) {
        const char byte = text[offset];
        const char32_t character = next_code_point(text, offset).value_or(replacement);
        if (character >= ' ' && byte != '"' && byte != '\\') {
            append_utf8(result, character);
        } else if (const std::size_t index = special.find(byte); index < special.size()) {
            result += {'\\', letters[index]};
        } else {
            result += "\\u" + hexadecimal(character, 4);
        }
    }
    return result + '"';
}

std::string json_token_fields(std::string_view text, std::size_t offset, Position position) {
    return compose(R"("text":{},"offset":{},"line":{},"column":{})", json_string(text), offset,
                   position.line, position.column);
}

std::string dot_string(std::string_view text) {
    // Graphviz reads no string past 16,384 bytes, but joins any number with `+`.
    constexpr std::size_t longest_piece = 8000;
    std::string result = "\"";
    std::size_t piece_start = 0;
    for (const char byte : printable(text)) {
        if (result.size() - piece_start > longest_piece && !is_continuation_byte(byte)) {
            result += "\" + \"";
            piece_start = result.size();
        }
        if (byte == '"' || byte == '\\') result += '\\';
        // Graphviz reads HTML entities even in a quoted label.
        result += byte == '&' ? "&amp;" : std::string(1, byte);
    }
    return result + '"';
}

}  // namespace plyx::detail
