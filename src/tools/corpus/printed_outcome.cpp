#include "tools/corpus/printed_outcome.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

using ExpectedLines = std::span<const std::string>;

std::size_t indent_of(std::string_view line) {
    return std::min(line.find_first_not_of(' '), line.size());
}

// Such as "input:1:4: error: unexpected end of input".
bool is_diagnostic_heading(std::string_view line) {
    if (!line.starts_with(case_input_name)) return false;
    line.remove_prefix(std::string_view(case_input_name).size());
    line.remove_prefix(std::min(line.find_first_not_of(":0123456789"), line.size()));
    return line.starts_with(" error:") || line.starts_with(" warning:") ||
           line.starts_with(" note:");
}

bool is_caret_line(std::string_view line) {
    const std::size_t caret = indent_of(line);
    return caret >= 4 && line.substr(caret).starts_with('^') &&
           line.find_first_not_of('~', caret + 1) == std::string_view::npos;
}

// Returns the index of the first line after the diagnostics. Each is a heading, an excerpt with its
// caret, and indented notes.
std::size_t skip_diagnostics(ExpectedLines lines) {
    if (lines.empty() || !is_diagnostic_heading(lines[0])) return 0;
    std::size_t next = 1;
    while (next < lines.size()) {
        const std::string_view line = lines[next];
        const bool is_excerpt = (line.empty() || indent_of(line) >= 4) && next + 1 < lines.size() &&
                                is_caret_line(lines[next + 1]);
        const bool is_note = indent_of(line) >= 2 && line[indent_of(line)] != '#';
        if (!is_excerpt && !is_note && !is_diagnostic_heading(line)) break;
        next += is_excerpt ? 2 : 1;
    }
    return next;
}

// One line of a printed tree, such as "  left: NUMBER '1'".
struct PrintedNode {
    std::string_view symbol;
    std::string_view quoted_text = {};  // empty unless it is a token
};

bool is_in_quotes(std::string_view text) {
    return text.size() >= 2 && (text[0] == '\'' || text[0] == '"') && text.back() == text[0];
}

std::optional<PrintedNode> read_printed_node(std::string_view line) {
    const auto name_size = [&] {
        const auto is_in_name = [](char byte) { return is_word_byte(byte) || byte == '-'; };
        return static_cast<std::size_t>(std::ranges::find_if_not(line, is_in_name) - line.begin());
    };
    line.remove_prefix(indent_of(line));
    // Below 100 levels, the depth is printed as a number in brackets.
    if (const std::size_t end = line.find_first_not_of("0123456789", 1);
        line.starts_with('[') && end < line.size() && line.substr(end).starts_with("] ")) {
        line.remove_prefix(end + 2);
    }
    if (line.substr(name_size()).starts_with(": ")) line.remove_prefix(name_size() + 2);
    for (const std::string_view remark : {" (invented)", " (ambiguous)"}) {
        if (line.ends_with(remark)) line.remove_suffix(remark.size());
    }
    if (line.empty()) return std::nullopt;
    if (is_in_quotes(line)) return PrintedNode{line, line};

    const std::string_view after_name = line.substr(name_size());
    if (after_name.starts_with(' ')) {
        if (!is_in_quotes(after_name.substr(1))) return std::nullopt;
        return PrintedNode{line.substr(0, name_size()), after_name.substr(1)};
    }
    // A raw tree names a repetition or a template's instance by its notation, as in `list<ITEM>`.
    const auto is_one_of = [](char byte, std::string_view bytes) {
        return bytes.find(byte) != std::string_view::npos;
    };
    const bool is_notation =
        (is_word_byte(line[0]) || is_one_of(line[0], "(['")) && is_one_of(line.back(), "*+?>)]");
    if (!is_notation && (!after_name.empty() || line[0] == '-')) return std::nullopt;
    return PrintedNode{line};
}

}  // namespace

std::optional<std::size_t> first_handwritten_line(const Case& one, const SymbolNames& names) {
    if (!one.expected) return std::nullopt;
    const ExpectedLines lines = *one.expected;
    const std::size_t root = skip_diagnostics(lines);
    const std::string quoted_input = python_repr(one.input);
    const auto is_known = [&](std::string_view symbol) {
        return std::ranges::any_of(names.of_nodes(),
                                   [&](const std::string* name) { return *name == symbol; });
    };
    const auto is_in_input = [&](std::string_view quoted) {
        return quoted_input.find(quoted.substr(1, quoted.size() - 2)) != std::string::npos;
    };

    // Indented words have the shape of a tree too. A real one has a token that belongs to this
    // grammar or to this input, or else only this grammar's names.
    bool has_own_token = false;
    bool has_only_known_names = true;
    std::optional<std::size_t> misfit;
    for (std::size_t i = root; i < lines.size() && !misfit; ++i) {
        const std::size_t indent = indent_of(lines[i]);
        const bool is_nested =
            i == root ? indent == 0
                      : indent != 0 && indent % 2 == 0 && indent <= indent_of(lines[i - 1]) + 2;
        const std::optional<PrintedNode> node = read_printed_node(lines[i]);
        if (!is_nested || !node) {
            misfit = i;
        } else if (!has_own_token) {
            const bool known = is_known(node->symbol);
            has_own_token =
                lines[i].ends_with(" (invented)") ||
                (!node->quoted_text.empty() && (known || is_in_input(node->quoted_text)));
            has_only_known_names = has_only_known_names && known;
        }
    }
    if (!has_own_token && !has_only_known_names) misfit = root;
    // Empty lines are not worth naming, and text always follows them.
    while (misfit && lines[*misfit].empty()) ++*misfit;
    return misfit;
}

}  // namespace plyx::detail
