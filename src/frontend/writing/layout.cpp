#include "frontend/writing/layout.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "support/text/escape.hpp"

namespace plyx::detail::conversion {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t tab_width = 8;

// Splits a text into lines. Tabs become spaces, blanks at the end of a line are removed, and so are
// empty lines at both ends of the text.
std::vector<std::string> tidy_lines(std::string_view text) {
    std::vector<std::string> lines(1);
    for (const char byte : text) {
        if (byte == '\n') {
            lines.emplace_back();
        } else if (byte == '\t') {
            lines.back().append(tab_width - lines.back().size() % tab_width, ' ');
        } else {
            lines.back() += byte;
        }
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    while (!lines.empty() && lines.back().empty()) lines.pop_back();

    std::size_t margin = std::string::npos;
    for (std::size_t i = 1; i < lines.size(); ++i)
        margin = std::min(margin, lines[i].find_first_not_of(' '));
    for (std::size_t i = 0; i < lines.size(); ++i)
        lines[i].erase(0, i == 0 ? lines[i].find_first_not_of(' ') : margin);
    lines.erase(lines.begin(), std::ranges::find(lines, false, &std::string::empty));
    return lines;
}

// The lines above the one that holds `offset`.
std::string_view before_line_of(std::string_view text, std::size_t offset) {
    return text.substr(0, text.substr(0, offset).rfind('\n') + 1);
}

// Whether the comment stands on the line of a directive that is dropped, or just above one.
bool is_about_dropped_directive(const Place& comment) {
    const std::string_view text = comment.document->source.text();
    std::string_view line = text.substr(before_line_of(text, comment.span.begin).size());
    if (!line.starts_with('%')) line = text.substr(std::min(comment.span.end + 1, text.size()));
    for (const std::string_view directive :
         {"%option", "%top", "%{", "%code", "%union", "%type", "%nterm", "%define", "%destructor",
          "%printer", "%param", "%parse-param", "%lex-param", "%locations", "@"}) {
        if (line.starts_with(directive)) return true;
    }
    return false;
}

}  // namespace

std::string paragraph(const std::string& lines) {
    return lines.empty() || lines.starts_with('\n') ? lines : '\n' + lines;
}

std::string with_single_gaps(const std::string& lines) {
    std::string result;
    for (const char byte : lines) {
        if (byte != '\n' || !result.ends_with("\n\n")) result += byte;
    }
    if (result.ends_with("\n\n")) result.pop_back();
    return result;
}

std::string filled(const std::vector<std::string>& words, const std::string& first,
                   const std::string& later) {
    std::string lines;
    std::size_t line_start = 0;
    for (const std::string& word : words) {
        if (lines.empty()) {
            lines = first + word;
        } else if (lines.size() - line_start + word.size() < line_width) {
            lines += ' ' + word;
        } else {
            line_start = lines.size() + 1;
            lines.append("\n").append(later).append(word);
        }
    }
    return lines.empty() ? lines : lines + '\n';
}

std::string as_comment(std::string_view text, std::string_view indent) {
    std::string lines;
    for (const std::string& line : tidy_lines(text))
        lines += line.empty() ? "#\n" : "# " + std::string(indent) + printable(line) + '\n';
    return lines;
}

std::string from_c_comment(std::string_view comment) {
    const bool is_block = comment.starts_with("/*");
    comment.remove_prefix(2);
    if (is_block && comment.ends_with("*/")) comment.remove_suffix(2);
    std::string text(comment);
    // Removes the column of stars that runs down the side of a block comment.
    for (std::size_t line = 0; is_block && line != std::string::npos;
         line = text.find('\n', line + 1)) {
        for (std::size_t i = text.find_first_not_of(" \t\n", line);
             i < text.size() && text[i] == '*'; ++i)
            text[i] = ' ';
    }
    return as_comment(text);
}

std::string with_comment(std::string lines, const std::string& comment) {
    if (comment.empty()) return lines;
    const std::size_t last_line = before_line_of(lines, lines.size() - 1).size();
    if (lines.size() - last_line + comment.size() > line_width) return comment + lines;
    lines.pop_back();
    return lines + "  " + comment;
}

CommentQueue::CommentQueue(std::span<const Place> comments) {
    for (const Place& comment : comments) {
        if (&comment == comments.data() || !is_about_dropped_directive(comment))
            left_.push_back(comment);
    }
}

std::string CommentQueue::take_first() {
    const Place comment = left_.front();
    left_.pop_front();
    const bool is_apart =
        follows_empty_line(comment.text(), Place::of_file(comment.document->source));
    return std::string(is_apart ? "\n" : "").append(from_c_comment(comment.text()));
}

std::string CommentQueue::before(std::string_view part) {
    std::string lines;
    while (!left_.empty() && left_.front().text().data() < part.data()) lines += take_first();
    return lines;
}

std::string CommentQueue::rest() {
    std::string lines;
    while (!left_.empty()) lines += take_first();
    return lines;
}

std::string CommentQueue::with_trailing(std::string lines, std::string_view part) {
    if (left_.empty()) return lines;
    const std::string_view comment = left_.front().text();
    const char* end = part.data() + part.size();
    if (comment.data() < end || std::find(end, comment.data(), '\n') != comment.data())
        return lines;
    left_.pop_front();
    const std::string text = from_c_comment(comment);
    return std::ranges::count(text, '\n') > 1 ? text + lines : with_comment(std::move(lines), text);
}

bool follows_empty_line(std::string_view part, const Place& file) {
    const std::string_view text = file.text();
    const std::string_view above =
        before_line_of(text, static_cast<std::size_t>(part.data() - text.data()));
    if (above.empty()) return false;
    const std::size_t start = before_line_of(above, above.size() - 1).size();
    return above.find_first_not_of(" \t\n", start) == std::string_view::npos;
}

}  // namespace plyx::detail::conversion
