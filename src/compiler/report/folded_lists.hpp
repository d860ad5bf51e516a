// The lists of links in the page. A large grammar has a million moves, too many for a browser. So a
// long list is folded, and the script puts it into the document only when the reader opens it.
// Until then it is stored as text, cut into runs of entries. Most runs recur, and each is stored
// once.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace plyx::detail {

class FoldedLists {
public:
    // Writes "Shift A B", or for a long list "Shift 36 tokens", which the reader can open.
    std::string list(std::string_view lead, std::string_view noun,
                     const std::vector<std::string>& entries);
    // Writes "From states 3 4", or for a long list "From 69 states".
    std::string states(std::string_view lead, const std::vector<std::size_t>& numbers);

    // Returns the element that stores the runs. The user's text in them is escaped, so nothing can
    // end the element early.
    std::string store() const { return "<script id=runs type=text/plain>" + runs_ + "</script>"; }

private:
    std::unordered_map<std::string, std::size_t> ids_;
    std::string runs_;
};

}  // namespace plyx::detail
