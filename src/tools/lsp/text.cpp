#include "tools/lsp/text.hpp"

#include <algorithm>
#include <sstream>
#include <tuple>
#include <utility>

#include "support/text/utf8.hpp"
#include "tools/lsp/failure.hpp"
#include "tools/lsp/workspace.hpp"

namespace plyx::detail::lsp {
namespace {

bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

// Finds the ends of lines, from the first line on. Each edit needs all of them, so this searches
// for LF and for CR apart, which the library does many bytes at a time.
class LineEnds {
public:
    explicit LineEnds(std::string_view text) : text_(text) {}

    // The offsets must not decrease from call to call.
    std::size_t from(std::size_t offset) {
        if (next_lf_ < offset) next_lf_ = text_.find('\n', offset);
        if (next_cr_ < offset) next_cr_ = text_.find('\r', offset);
        return std::min({next_lf_, next_cr_, text_.size()});
    }

private:
    std::string_view text_;
    std::size_t next_lf_ = text_.find('\n'), next_cr_ = text_.find('\r');
};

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

std::size_t start_of_line(std::string_view written, std::size_t number) {
    std::size_t offset = 0;
    LineEnds ends(written);
    for (std::size_t line = 0; line < number && offset < written.size(); ++line) {
        offset = ends.from(offset);
        if (offset < written.size()) offset += written.substr(offset, 2) == "\r\n" ? 2 : 1;
    }
    return offset;
}

// Returns the offset at which an edit starts or ends. A UTF-16 editor can cut a surrogate pair in
// two, which UTF-8 cannot hold. Each half then becomes U+FFFD, so that the counts still agree.
std::size_t cut_at(std::string& written, Point point, Encoding encoding) {
    const std::size_t start = start_of_line(written, point.line);
    const std::size_t offset = skip_units(written, start, point.character, encoding);
    const bool cuts_pair = encoding == Encoding::utf16 && offset < written.size() &&
                           !ends_line(written[offset]) &&
                           units_in(std::string_view(written).substr(start, offset - start),
                                    encoding) < point.character;
    if (!cuts_pair) return offset;
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    written.replace(offset, 4, std::string(replacement).append(replacement));
    return offset + replacement.size();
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
    LineEnds ends(text);
    for (std::size_t start = 0; start <= text.size(); start = ends.from(start) + 1)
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
    if (point.line >= line_starts_.size()) return text.size();
    if (point.line == 0) point.character -= std::min(point.character, bom_units_);
    return skip_units(text, line_starts_[point.line], point.character, encoding_);
}

Span Text::span_at(std::size_t line_number, std::size_t column, Span own) const {
    if (line_number == 0 || line_number > line_starts_.size()) return {};
    Span rest = line(line_number - 1);
    for (std::size_t passed = 1; passed < column && rest.size() > 0; ++passed)
        next_code_point(source_.text(), rest.begin);
    return own.begin == rest.begin ? own : rest;
}

void replace_range(std::string& written, Point start, Point end, std::string_view replacement,
                   Encoding encoding) {
    if (std::tie(end.line, end.character) < std::tie(start.line, start.character))
        throw Failure(Failure::invalid_params, "the range ends before it starts");
    const std::size_t begin = cut_at(written, start, encoding);
    written.replace(begin, cut_at(written, end, encoding) - begin, replacement);
}

}  // namespace plyx::detail::lsp
