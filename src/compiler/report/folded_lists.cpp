#include "compiler/report/folded_lists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t most_unfolded = 24;

// Content-defined chunking: where a run ends depends only on the entry there, so two lists that
// differ in a few entries share all their other runs.
bool ends_run(std::string_view entry) {
    unsigned sum = 0;
    for (const unsigned char byte : entry) sum += byte;
    return sum % 31 == 0;
}

}  // namespace

std::string FoldedLists::list(std::string_view lead, std::string_view noun,
                              const std::vector<std::string>& entries) {
    if (entries.empty()) return "";
    if (entries.size() <= most_unfolded)
        return fmt::format("<p class=links>{} {}</p>", lead, fmt::join(entries, " "));
    std::string ids;
    std::string run;
    for (const std::string& entry : entries) {
        run += entry + ' ';
        if (!ends_run(entry) && &entry != &entries.back()) continue;
        const auto [known, is_new] = ids_.emplace(run, ids_.size());
        if (is_new) runs_ += run + '\n';
        ids += fmt::format("{}{}", ids.empty() ? "" : " ", known->second);
        run.clear();
    }
    return fmt::format(R"(<details class=links data-runs="{}"><summary>{} {}</summary></details>)",
                       ids, lead, counted(entries.size(), noun));
}

std::string FoldedLists::states(std::string_view lead, const std::vector<std::size_t>& numbers) {
    std::vector<std::string> links;
    links.reserve(numbers.size());
    for (const std::size_t state : numbers)
        links.push_back(fmt::format("<a href=#s{0}>{0}</a>", state));
    if (links.size() > most_unfolded) return list(lead, "state", links);
    return list(fmt::format("{} {}", lead, links.size() == 1 ? "state" : "states"), "", links);
}

}  // namespace plyx::detail
