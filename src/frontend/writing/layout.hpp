// The lines of a `.plyx` file. Each function's result is whole lines.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/text/place.hpp"

namespace plyx::detail::conversion {

// Puts an empty line before the lines, unless there are none.
std::string paragraph(const std::string& lines);
// Reduces each run of empty lines to one, and removes those at the end.
std::string with_single_gaps(const std::string& lines);
// Wraps the words into lines. The first line starts with `first`, and the others with `later`.
std::string filled(const std::vector<std::string>& words, const std::string& first,
                   const std::string& later);
// Adds a comment of one line to the end of `lines`, or above them if it does not fit there.
std::string with_comment(std::string lines, const std::string& comment);
// Writes the text as `#` lines, without the indentation that its later lines share.
std::string as_comment(std::string_view text, std::string_view indent = "");
// Writes a C comment as `#` lines, without its `/*`, `*/` or `//`.
std::string from_c_comment(std::string_view comment);

// Hands out a file's comments as its parts are written, in order.
class CommentQueue {
public:
    // A comment about a directive that the new file drops, such as `%option`, is left out.
    explicit CommentQueue(std::span<const Place> comments);

    // Takes the comments that stand before `part`, which lies in the file's text.
    std::string before(std::string_view part);
    std::string rest();
    // If a comment ends the line of `part`, takes it and adds it to the end of `lines`.
    std::string with_trailing(std::string lines, std::string_view part);

private:
    std::string take_first();

    std::deque<Place> left_;
};

// Whether the file has an empty line just above the one on which `part` starts.
bool follows_empty_line(std::string_view part, const Place& file);

}  // namespace plyx::detail::conversion
