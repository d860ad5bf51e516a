// One version of a document, and the conversion between its offsets and the protocol's positions.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/source.hpp"

namespace plyx::detail::lsp {

// The units in which a position counts along its line.
enum class Encoding { utf8, utf16, utf32 };

// A position in the protocol. Both numbers count from 0. A line ends with LF, CRLF or CR.
struct Point {
    std::size_t line = 0;
    std::size_t character = 0;
};

class Text {
public:
    Text(std::string uri, std::string written, Encoding encoding);

    const std::string& uri() const { return uri_; }
    // The text exactly as the editor has it.
    std::string_view written() const { return written_ ? *written_ : source_.text(); }
    // The text as `Source::read` would give its file: named by its path, with no BOM and no CRLF.
    // All offsets count in this text.
    const Source& source() const { return source_; }

    std::size_t line_of(std::size_t offset) const;
    // The span of a line, without its line break.
    Span line(std::size_t number) const;
    Point point_of(std::size_t offset) const;
    // A point past the end of its line, or of the text, stands for that end.
    std::size_t offset_of(Point point) const;
    // Returns the span to mark for a diagnostic or a note that was made from this file. Its own
    // span may count in something else, such as a pattern that was joined from pieces, or an older
    // version of the file. Then this gives the rest of the line from its column.
    Span span_at(std::size_t line_number, std::size_t column, Span own) const;

private:
    std::string uri_;
    std::optional<std::string> written_;  // if it differs from the source
    Source source_;
    Encoding encoding_;
    std::size_t bom_units_;
    std::vector<std::size_t> line_starts_;
    // The last answer of `point_of`. Counting on from it keeps one long line from being quadratic.
    mutable std::size_t known_offset_ = 0;
    mutable Point known_point_;
};

using SharedText = std::shared_ptr<const Text>;

// Applies an edit to the editor's text. Throws a Failure if the range ends before it starts.
void replace_range(std::string& written, Point start, Point end, std::string_view replacement,
                   Encoding encoding);

}  // namespace plyx::detail::lsp
