#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "notation/notation.hpp"

namespace plyx::detail {

Source with_line_feeds(const Source& source) {
    if (source.text().find('\r') == std::string_view::npos) return source;
    std::string text(source.text());
    std::vector<std::size_t> lone_returns;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] != '\n') lone_returns.push_back(i);
    }
    if (std::ssize(lone_returns) <= std::ranges::count(text, '\n')) return source;
    for (const std::size_t offset : lone_returns) text[offset] = '\n';
    return {source.name(), std::move(text)};
}

}  // namespace plyx::detail
