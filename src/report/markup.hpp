// The user's text and symbols in HTML.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "report/subject.hpp"

namespace plyx::detail {

// Safe in an element and in a quoted attribute. Control characters are spelled out.
std::string html_text(std::string_view text);
// The same for a message, in which code stands between backquotes.
std::string html_message(std::string_view text);

// Links each nonterminal to its diagram.
class RuleLinks {
public:
    explicit RuleLinks(const std::vector<WrittenRule>& rules);

    // The diagram's id; empty for a symbol that has none.
    std::string anchor(std::string_view name) const;
    std::string symbol(std::string_view name) const;

private:
    std::map<std::string, std::size_t, std::less<>> positions_;
};

// An SVG element.
std::string railroad_diagram(const WrittenRule& rule, const RuleLinks& links);

extern const std::string_view report_style;
extern const std::string_view report_script;

}  // namespace plyx::detail
