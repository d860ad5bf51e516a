// The user's text and symbols in HTML.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "report/subject.hpp"

namespace plyx::detail {

// Safe in an element and in a quoted attribute. Control characters are spelled out.
std::string html_escaped(std::string_view text);
// The same for an element, in which right-to-left words then keep their order among the others.
std::string html_text(std::string_view text);
// The search passes over it.
std::string place_html(const Place& place);

// Links each rule and each terminal to its article. All names are as `written_name` gives them.
class Links {
public:
    explicit Links(const ReportSubject& subject);

    // The article's id; empty for a symbol that has none. An instance has that of its template.
    std::string anchor(std::string_view name) const;
    std::string symbol(std::string_view name) const;
    // A piece of the notation.
    std::string code(std::string_view text) const;
    // A message, in which code stands between backquotes.
    std::string message(std::string_view text) const;

private:
    std::string prose(std::string_view text) const;

    std::map<std::string, std::string, std::less<>> anchors_;
    std::set<std::string> files_;
};

// An SVG element.
std::string railroad_diagram(const WrittenRule& rule, const Links& links);

}  // namespace plyx::detail
