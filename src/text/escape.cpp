#include "text/escape.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

// Python's `str.isprintable`.
bool is_printable(char32_t character) {
    return character == ' ' ||
           (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0;
}

std::string python_escape(std::uint32_t character) {
    if (character == '\n') return "\\n";
    if (character == '\r') return "\\r";
    if (character == '\t') return "\\t";
    if (character < 0x100) return fmt::format("\\x{:02x}", character);
    if (character < 0x10000) return fmt::format("\\u{:04x}", character);
    return fmt::format("\\U{:08x}", character);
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
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_token_fields(std::string_view text, std::size_t offset, Position position) {
    return fmt::format(R"("text":{},"offset":{},"line":{},"column":{})", json_string(text), offset,
                       position.line, position.column);
}

std::string dot_string(std::string_view text) {
    std::string result = "\"";
    // Graphviz reads HTML entities even in a quoted label.
    for (const char byte : escaped(printable(text), "\"\\")) {
        result += byte == '&' ? "&amp;" : std::string(1, byte);
    }
    return result + '"';
}

}  // namespace plyx::detail
