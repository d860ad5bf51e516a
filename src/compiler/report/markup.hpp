// Writes the user's text into HTML, so that it stays text, and links each symbol to its article.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/report/subject.hpp"

namespace plyx::detail {

// The result is safe in an element and in a quoted attribute. Control characters are spelled out.
std::string html_escaped(std::string_view text);
// Escapes text for an element. It also isolates right-to-left words, so that the symbols of a rule
// keep their order.
std::string html_text(std::string_view text);
// Writes `file:line` in small print, which the search skips.
std::string place_html(const Place& place);

// Splits a piece of the notation into names, quoted terminals, directives, labels and single marks.
std::vector<std::string_view> notation_words(std::string_view text);

// Links each rule and each terminal to its article. All names are as `written_name` gives them.
class Links {
public:
    explicit Links(const ReportSubject& subject);

    // Returns the id of the symbol's article, or nothing if it has none. For an instance such as
    // `commas<expr>`, that is the template's article.
    std::string anchor(std::string_view name) const;
    // Links a symbol. Each name within an instance or a repetition gets its own link.
    std::string symbol(std::string_view name) const;
    // Writes a piece of the notation as code, with its names linked.
    std::string code(std::string_view text) const;
    // Writes a message, in which code stands between backquotes.
    std::string message(std::string_view text) const;

private:
    std::string linked_words(std::string_view text) const;
    std::string prose(std::string_view text) const;

    std::map<std::string, std::string, std::less<>> anchors_;
    std::set<std::string> files_;
};

// Returns an SVG element.
std::string railroad_diagram(const WrittenRule& rule, const Links& links);

}  // namespace plyx::detail
