#include "tools/corpus/case_file.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t shortest_fence = 3;

struct CaseLine {
    std::string_view text;  // without its line break
    Span span;

    std::string_view trimmed() const { return text.substr(0, text.find_last_not_of(" \t") + 1); }
    // The number of `=` if this line is a case's header, or else 0.
    std::size_t fence() const {
        const std::size_t count = std::min(text.find_first_not_of('='), text.size());
        return count >= shortest_fence && (count == text.size() || text[count] == ' ') ? count : 0;
    }
};

using CaseLines = std::span<const CaseLine>;

std::vector<CaseLine> split_lines(std::string_view text) {
    std::vector<CaseLine> lines;
    for (std::size_t begin = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
         begin < text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        std::string_view line = text.substr(begin, end - begin);
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back({line, {begin, begin + line.size()}});
        begin = end + 1;
    }
    return lines;
}

CaseLines without_empty_end(CaseLines lines) {
    while (!lines.empty() && lines.back().trimmed().empty()) lines = lines.first(lines.size() - 1);
    return lines;
}

std::vector<std::string> trimmed_lines(CaseLines lines) {
    std::vector<std::string> all;
    for (const CaseLine& line : without_empty_end(lines)) all.emplace_back(line.trimmed());
    return all;
}

// Counts the lines of the first case. A header with fewer `=` than the case's own is part of its
// input, provided that the case's divider follows.
std::size_t size_of_case(CaseLines lines, std::string_view divider) {
    auto from = std::find_if(lines.begin() + 1, lines.end(), [&](const CaseLine& line) {
        return line.trimmed() == divider || line.fence() >= divider.size();
    });
    if (from == lines.end() || from->fence() != 0) from = lines.begin() + 1;
    const auto next =
        std::find_if(from, lines.end(), [](const CaseLine& line) { return line.fence() != 0; });
    return static_cast<std::size_t>(next - lines.begin());
}

// Reads the case at the front of `rest`, and removes its lines from there.
Case read_case(const Source& file, CaseLines& rest) {
    const CaseLine& head = rest.front();
    const std::string_view title = head.trimmed().substr(head.fence());
    Case found{.title = std::string(title.substr(title.empty() ? 0 : 1)),
               .line = file.position(head.span.begin).line,
               .divider = std::string(head.fence(), '-'),
               .line_end = file.text().substr(head.span.end).starts_with('\r') ? "\r\n" : "\n"};
    const std::size_t size = size_of_case(rest, found.divider);
    const CaseLines whole = without_empty_end(rest.first(size));
    rest = rest.subspan(size);

    const auto divider = std::ranges::find(whole, found.divider, &CaseLine::trimmed);
    for (auto line = whole.begin() + 1; line != divider; ++line)
        found.input.append(line == whole.begin() + 1 ? "" : "\n").append(line->text);
    found.outcome = {(divider - 1)->span.end, whole.back().span.end};
    if (divider == whole.end()) return found;

    const CaseLines expected(divider + 1, whole.end());
    const auto second = std::ranges::find(expected, found.divider, &CaseLine::trimmed);
    if (second != expected.end()) {
        refuse_cases(file, second->span, compose("this case has a second `{}`", found.divider),
                     {"if its input has such a line, open the case with more `=`, and divide it "
                      "with as many `-`"});
    }
    found.expected = trimmed_lines(expected);
    for (const CaseLine& line : expected) found.expected_spans.push_back(line.span);
    return found;
}

}  // namespace

void refuse_cases(const Source& file, Span span, std::string message,
                  std::vector<std::string> notes) {
    Diagnostic error = file.error(span, std::move(message));
    error.code = "cases";
    error.notes.assign(notes.begin(), notes.end());
    throw FileError({std::move(error)});
}

std::vector<Case> read_cases(const Source& file) {
    const std::vector<CaseLine> lines = split_lines(file.text());
    CaseLines rest = lines;
    for (; !rest.empty() && rest.front().fence() == 0; rest = rest.subspan(1)) {
        if (rest.front().trimmed().empty() || rest.front().text.starts_with('#')) continue;
        refuse_cases(
            file, rest.front().span, "this is in no case",
            {"a case begins with a line `=== TITLE`, and a comment before the first with `#`"});
    }
    if (rest.empty())
        refuse_cases(file, {}, "the file has no case", {"a case begins with a line `=== TITLE`"});
    std::vector<Case> cases;
    while (!rest.empty()) cases.push_back(read_case(file, rest));
    return cases;
}

std::vector<std::string> lines_to_compare(std::string_view text) {
    return trimmed_lines(split_lines(text));
}

std::string written_outcome(const Case& of, const std::vector<std::string>& lines) {
    std::string text = of.line_end + of.divider;
    for (const std::string& line : lines) text += of.line_end + line;
    return text;
}

}  // namespace plyx::detail
