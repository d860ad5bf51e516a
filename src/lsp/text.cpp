#include "lsp/text.hpp"

#include <algorithm>
#include <sstream>
#include <tuple>
#include <utility>

#include "lsp/failure.hpp"
#include "lsp/uri.hpp"
#include "text/compose.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"

namespace plyx::detail::lsp {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

std::size_t end_of_line(std::string_view text, std::size_t offset) {
    while (offset < text.size() && !ends_line(text[offset])) ++offset;
    return offset;
}

std::size_t units_in(std::string_view text, Encoding encoding) {
    if (encoding == Encoding::utf8) return text.size();
    std::size_t units = 0;
    for (const char byte : text) {
        const bool is_pair =
            encoding == Encoding::utf16 && static_cast<unsigned char>(byte) >= 0xF0;
        units += is_continuation_byte(byte) ? 0 : is_pair ? 2 : 1;
    }
    return units;
}

// Stops at the end of the line, and before a character that the units would cut.
std::size_t skip_units(std::string_view text, std::size_t offset, std::size_t units,
                       Encoding encoding) {
    while (offset < text.size() && !ends_line(text[offset])) {
        std::size_t next = offset + 1;
        while (next < text.size() && is_continuation_byte(text[next])) ++next;
        const std::size_t width = units_in(text.substr(offset, next - offset), encoding);
        if (width > units) break;
        units -= width;
        offset = next;
    }
    return offset;
}

// Editors name the end of a text by the line after its last, even if that has no line break.
std::size_t past_last_line(Point point, std::size_t line_count, std::string_view text) {
    if (point.line == line_count && point.character == 0) return text.size();
    throw Failure(Failure::invalid_params, compose("line {} is past the end of a text of {}",
                                                   point.line, counted(line_count, "line")));
}

std::size_t written_offset(std::string_view written, Point point, Encoding encoding) {
    std::size_t offset = 0;
    for (std::size_t line = 0; line < point.line; ++line) {
        offset = end_of_line(written, offset);
        if (offset == written.size()) return past_last_line(point, line + 1, written);
        offset += written.substr(offset, 2) == "\r\n" ? 2 : 1;
    }
    return skip_units(written, offset, point.character, encoding);
}

bool is_plain(std::string_view written) {
    return !written.starts_with(byte_order_mark) && written.find('\r') == std::string_view::npos;
}

Source source_of(std::string written, std::string name) {
    if (is_plain(written)) return {std::move(name), std::move(written)};
    std::istringstream file(written);
    return Source::read(file, std::move(name));
}

}  // namespace

Text::Text(std::string uri, std::string written, Encoding encoding)
    : uri_(std::move(uri)),
      written_(is_plain(written) ? std::nullopt : std::optional(written)),
      source_(source_of(std::move(written), path_of(uri_).value_or(uri_))),
      encoding_(encoding),
      bom_units_(this->written().starts_with(byte_order_mark) ? units_in(byte_order_mark, encoding)
                                                              : 0),
      known_point_{0, bom_units_} {
    const std::string_view text = source_.text();
    for (std::size_t start = 0; start <= text.size(); start = end_of_line(text, start) + 1)
        line_starts_.push_back(start);
}

std::size_t Text::line_of(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return static_cast<std::size_t>(next - line_starts_.begin()) - 1;
}

Span Text::line(std::size_t number) const {
    const bool is_last = number + 1 == line_starts_.size();
    return {line_starts_[number], is_last ? source_.text().size() : line_starts_[number + 1] - 1};
}

Point Text::point_of(std::size_t offset) const {
    offset = std::min(offset, source_.text().size());
    if (const std::size_t number = line_of(offset); number != known_point_.line) {
        known_offset_ = line_starts_[number];
        known_point_ = {number, number == 0 ? bom_units_ : 0};
    }
    if (offset >= known_offset_) {
        known_point_.character += units_in(source_.text({known_offset_, offset}), encoding_);
    } else {
        known_point_.character -= units_in(source_.text({offset, known_offset_}), encoding_);
    }
    known_offset_ = offset;
    return known_point_;
}

std::size_t Text::offset_of(Point point) const {
    const std::string_view text = source_.text();
    if (point.line >= line_starts_.size()) return past_last_line(point, line_starts_.size(), text);
    if (point.line == 0) point.character -= std::min(point.character, bom_units_);
    return skip_units(text, line_starts_[point.line], point.character, encoding_);
}

void replace_range(std::string& written, Point start, Point end, std::string_view replacement,
                   Encoding encoding) {
    if (std::tie(end.line, end.character) < std::tie(start.line, start.character))
        throw Failure(Failure::invalid_params, "the range ends before it starts");
    const std::size_t begin = written_offset(written, start, encoding);
    written.replace(begin, written_offset(written, end, encoding) - begin, replacement);
}

}  // namespace plyx::detail::lsp
