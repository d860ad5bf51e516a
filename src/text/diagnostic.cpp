// The one renderer of diagnostics, for grammars and inputs alike.
#include "plyx/diagnostic.hpp"

#include <algorithm>
#include <ostream>

#include "platform/terminal.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/unicode.hpp"
#include "text/utf8.hpp"

namespace plyx {
namespace {

constexpr std::size_t tab_width = 8;

// A line as a terminal shows it, and the number of cells that it fills.
struct ShownLine {
    std::string text;
    std::size_t cells = 0;

    void append(std::string_view raw) {
        for (std::size_t tab = 0; (tab = raw.find('\t')) != std::string_view::npos;) {
            append_printable(raw.substr(0, tab));
            append_printable(std::string(tab_width - cells % tab_width, ' '));
            raw.remove_prefix(tab + 1);
        }
        append_printable(raw);
    }

    void append_printable(std::string_view raw) {
        std::size_t offset = text.size();
        text += detail::printable(raw);
        while (offset < text.size())
            cells += detail::cells_of(*detail::next_code_point(text, offset));
    }
};

struct Painter {
    bool colour;

    std::string operator()(std::string_view style, const std::string& text) const {
        return colour ? detail::compose("\x1b[{}m{}\x1b[0m", style, text) : text;
    }
};

std::string heading(const Diagnostic& diagnostic, Painter paint) {
    std::string place = detail::printable(diagnostic.file);
    if (diagnostic.line != 0) place += detail::compose(":{}", diagnostic.line);
    if (diagnostic.column != 0) place += detail::compose(":{}", diagnostic.column);
    return detail::compose("{}{} {}\n", place.empty() ? "" : paint("1", place + ':') + ' ',
                           diagnostic.severity == Severity::error ? paint("1;31", "error:")
                                                                  : paint("1;35", "warning:"),
                           detail::printable(diagnostic.message));
}

std::string quotation(std::string_view excerpt, Span highlight, Painter paint) {
    const std::size_t begin = std::min(highlight.begin, excerpt.size());
    const std::size_t end = std::clamp(highlight.end, begin, excerpt.size());
    ShownLine line;
    line.append(excerpt.substr(0, begin));
    const std::size_t indent = line.cells;
    line.append(excerpt.substr(begin, end - begin));
    const std::string caret = '^' + std::string(std::max(line.cells, indent + 1) - indent - 1, '~');
    line.append(excerpt.substr(end));
    return detail::compose("    {}\n    {}{}\n", line.text, std::string(indent, ' '),
                           paint("1;32", caret));
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.render();
    if (!text.empty()) text.pop_back();
    return text;
}

}  // namespace

std::string Diagnostic::render(bool colour) const {
    std::string text = heading(*this, {colour});
    if (!excerpt.empty()) text += quotation(excerpt, highlight, {colour});
    for (const std::string& note : notes) text += "  " + detail::printable(note) + '\n';
    return text;
}

std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
    return out << diagnostic.render(detail::shows_colour(out));
}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace plyx
