// One version of a document, and the way between its offsets and the protocol's positions.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/source.hpp"

namespace plyx::detail::lsp {

// The units in which a position counts along its line.
enum class Encoding { utf8, utf16, utf32 };

// Both count from 0. A line ends with LF, CRLF or CR.
struct Point {
    std::size_t line = 0;
    std::size_t character = 0;
};

class Text {
public:
    Text(std::string uri, std::string written, Encoding encoding);

    const std::string& uri() const { return uri_; }
    // As the editor has it.
    std::string_view written() const { return written_ ? *written_ : source_.text(); }
    // As `Source::read` would give its file: named by its path, with no BOM and no CRLF. Offsets
    // count in this.
    const Source& source() const { return source_; }

    std::size_t line_of(std::size_t offset) const;
    // Without its end.
    Span line(std::size_t number) const;
    Point point_of(std::size_t offset) const;
    // A character past the end of its line stands for that end. Throws a Failure if there is no
    // such line.
    std::size_t offset_of(Point point) const;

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

// Changes a text as the editor has it. Throws a Failure for a range that is not in it.
void replace_range(std::string& written, Point start, Point end, std::string_view replacement,
                   Encoding encoding);

}  // namespace plyx::detail::lsp
