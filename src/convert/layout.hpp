// The lines of a `.plyx` file. Each function's result is whole lines.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/place.hpp"

namespace plyx::detail::conversion {

// After an empty line, if there are any lines.
std::string paragraph(const std::string& lines);
// With one empty line in place of several, and none at the end.
std::string with_single_gaps(const std::string& lines);
// Sets the words in lines that start with `first`, then with `later`.
std::string filled(const std::vector<std::string>& words, const std::string& first,
                   const std::string& later);
// `lines` with a comment of one line at their end, or above them if it does not fit.
std::string with_comment(std::string lines, const std::string& comment);
// The text as `#` lines, without the indentation that its later lines share.
std::string as_comment(std::string_view text, std::string_view indent = "");
// The same for a C comment, without its marks.
std::string from_c_comment(std::string_view comment);

// Hands out a file's comments as its parts are written, in order.
class CommentQueue {
public:
    // Leaves out those about a directive that the new file has no twin of, such as `%option`.
    explicit CommentQueue(std::span<const Place> comments);

    // Those that stand before `part`, which lies in the file's text.
    std::string before(std::string_view part);
    std::string rest();
    // `lines`, with the comment that ends the line of `part` at their end.
    std::string with_trailing(std::string lines, std::string_view part);

private:
    std::string take_first();

    std::deque<Place> left_;
};

// Whether the file has an empty line just above the one on which `part` starts.
bool follows_empty_line(std::string_view part, const Place& file);

}  // namespace plyx::detail::conversion
