// The one renderer of diagnostics, for grammars and inputs alike.
#include "plyx/diagnostic.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

#include "plyx/source.hpp"
#include "support/platform/terminal.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/unicode.hpp"
#include "support/text/utf8.hpp"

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

// "FILE:LINE:COLUMN: KIND MESSAGE", for a Diagnostic or a Note.
template <class Message>
std::string heading(const Message& said, const std::string& kind, Painter paint) {
    std::string place = detail::printable(said.file);
    if (said.line != 0) place += detail::compose(":{}", said.line);
    if (said.column != 0) place += detail::compose(":{}", said.column);
    return detail::compose("{}{} {}\n", place.empty() ? "" : paint("1", place + ':') + ' ', kind,
                           detail::printable(said.message));
}

std::string quotation(std::string_view excerpt, Span highlight, Painter paint) {
    if (excerpt.empty()) return "";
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

// Every line is indented, so that none can pass for the heading of another diagnostic.
std::string indented_lines(std::string_view text) {
    std::string lines;
    do {
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::string_view line = text.substr(0, end);
        if (end < text.size() && line.ends_with('\r')) line.remove_suffix(1);
        ShownLine shown;
        shown.append(line);
        lines += "  " + shown.text + '\n';
        text.remove_prefix(std::min(end + 1, text.size()));
    } while (!text.empty());
    return lines;
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.render();
    if (!text.empty()) text.pop_back();
    return text;
}

}  // namespace

Diagnostic& Diagnostic::note(const Source& source, Span place, std::string text) & {
    Diagnostic other = source.error(place, std::move(text));
    related.push_back({std::move(other.message), std::move(other.file), other.line, other.column,
                       other.span, std::move(other.excerpt), other.highlight});
    return *this;
}

Diagnostic Diagnostic::note(const Source& source, Span place, std::string text) && {
    return std::move(note(source, place, std::move(text)));
}

std::string Diagnostic::render(bool colour) const {
    const Painter paint{colour};
    const std::string kind =
        severity == Severity::error ? paint("1;31", "error:") : paint("1;35", "warning:");
    std::string text = heading(*this, kind, paint) + quotation(excerpt, highlight, paint);
    for (const std::string& advice : notes) text += indented_lines(advice);
    for (const Note& other : related) {
        Note first_line = other;
        const std::size_t end = std::min(other.message.find('\n'), other.message.size());
        first_line.message.resize(end);
        text += heading(first_line, paint("1;36", "note:"), paint);
        if (end + 1 < other.message.size()) text += indented_lines(other.message.substr(end + 1));
        text += quotation(other.excerpt, other.highlight, paint);
    }
    return text;
}

std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
    return out << diagnostic.render(detail::shows_colour(out));
}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace plyx
