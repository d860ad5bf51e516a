#include "report/markup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/escape.hpp"

namespace plyx::detail {

std::string html_text(std::string_view text) {
    std::string html;
    for (const char byte : printable(text)) {
        if (byte == '<') {
            html += "&lt;";
        } else if (byte == '>') {
            html += "&gt;";
        } else if (byte == '&') {
            html += "&amp;";
        } else if (byte == '"') {
            html += "&quot;";
        } else {
            html += byte;
        }
    }
    return html;
}

std::string html_message(std::string_view text) {
    // A backquote in a terminal would pair with the wrong one.
    if (std::ranges::count(text, '`') % 2 != 0 || text.find("'`'") != std::string_view::npos) {
        return html_text(text);
    }
    std::string html;
    bool is_code = false;
    for (const char byte : html_text(text)) {
        if (byte != '`') {
            html += byte;
        } else {
            html += is_code ? "</code>" : "<code>";
            is_code = !is_code;
        }
    }
    return html;
}

RuleLinks::RuleLinks(const std::vector<WrittenRule>& rules) {
    for (const WrittenRule& rule : rules) positions_.emplace(rule.name, positions_.size());
}

std::string RuleLinks::anchor(std::string_view name) const {
    const auto found = positions_.find(name);
    return found == positions_.end() ? "" : fmt::format("r{}", found->second);
}

std::string RuleLinks::symbol(std::string_view name) const {
    const std::string id = anchor(name);
    return id.empty() ? html_text(name) : fmt::format("<a href=#{}>{}</a>", id, html_text(name));
}

}  // namespace plyx::detail
