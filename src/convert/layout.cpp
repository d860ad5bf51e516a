#include "convert/layout.hpp"

#include <algorithm>

#include "text/escape.hpp"

namespace plyx::detail::conversion {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t tab_width = 8;

// With spaces for tabs, no blanks at their ends, and no empty one first or last.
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

}  // namespace

std::string paragraph(const std::string& lines) {
    return lines.empty() || lines.starts_with('\n') ? lines : '\n' + lines;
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
    // The stars down its side.
    for (std::size_t line = 0; is_block && line != std::string::npos; line = text.find('\n', line + 1)) {
        for (std::size_t i = text.find_first_not_of(" \t\n", line); i < text.size() && text[i] == '*'; ++i)
            text[i] = ' ';
    }
    return as_comment(text);
}

std::string CommentQueue::take(std::size_t count) {
    std::string lines;
    for (const Place& comment : left_.first(count)) {
        if (follows_empty_line(comment.text(), Place::of_file(comment.document->source))) lines += '\n';
        lines += from_c_comment(comment.text());
    }
    left_ = left_.subspan(count);
    return lines;
}

std::string CommentQueue::before(std::string_view part) {
    const auto later = std::ranges::find_if(
        left_, [&](const Place& comment) { return comment.text().data() >= part.data(); });
    return take(static_cast<std::size_t>(later - left_.begin()));
}

std::string CommentQueue::rest() {
    return take(left_.size());
}

std::string CommentQueue::with_trailing(std::string lines, std::string_view part) {
    const char* end = part.data() + part.size();
    if (left_.empty() || lines.empty() || left_[0].text().data() < end) return lines;
    const std::string_view comment = left_[0].text();
    const char* comment_end = comment.data() + comment.size();
    if (std::find(end, comment_end, '\n') != comment_end) return lines;
    left_ = left_.subspan(1);
    const std::string text = from_c_comment(comment);
    if (text.empty()) return lines;
    lines.pop_back();
    return lines + "  " + text;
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
