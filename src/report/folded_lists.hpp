// Lists of links in the page. A large grammar has a million moves, so a long list stays out of the
// document until it is opened, and is stored in runs, which most states share with others.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace plyx::detail {

class FoldedLists {
public:
    // "Shift A B", or else "Shift 36 tokens", which opens.
    std::string list(std::string_view lead, std::string_view noun,
                     const std::vector<std::string>& entries);
    // "From states 3 4", or else "From 69 states".
    std::string states(std::string_view lead, const std::vector<std::size_t>& numbers);

    // The user's text in it is escaped, so nothing can end the element.
    std::string store() const { return "<script id=runs type=text/plain>" + runs_ + "</script>"; }

private:
    std::unordered_map<std::string, std::size_t> ids_;
    std::string runs_;
};

}  // namespace plyx::detail
