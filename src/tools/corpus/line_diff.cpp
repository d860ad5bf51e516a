#include "tools/corpus/line_diff.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

namespace plyx::detail {
namespace {

using Lines = std::span<const std::string>;

void add_marked(std::vector<std::string>& diff, char mark, Lines lines) {
    for (const std::string& line : lines) diff.push_back(mark + line);
}

// Marks a longest common subsequence as unchanged, which it finds by dynamic programming. Where the
// table for that would be too large, every line is marked as changed.
void add_changes(std::vector<std::string>& diff, Lines before, Lines after) {
    constexpr std::size_t max_cells = std::size_t{1} << 22;
    const std::size_t width = after.size() + 1;
    std::size_t i = 0, j = 0;
    if ((before.size() + 1) * width <= max_cells) {
        std::vector<std::uint32_t> cells((before.size() + 1) * width);
        // The length of that subsequence for `before` from `a` on, and `after` from `b` on.
        const auto common = [&](std::size_t a, std::size_t b) -> auto& {
            return cells[a * width + b];
        };
        for (std::size_t a = before.size(); a-- > 0;) {
            for (std::size_t b = after.size(); b-- > 0;) {
                common(a, b) = before[a] == after[b] ? common(a + 1, b + 1) + 1
                                                     : std::max(common(a + 1, b), common(a, b + 1));
            }
        }
        while (i < before.size() && j < after.size()) {
            if (before[i] == after[j]) {
                diff.push_back(' ' + before[i++]);
                ++j;
            } else {
                const bool removes = common(i + 1, j) >= common(i, j + 1);
                diff.push_back(removes ? '-' + before[i++] : '+' + after[j++]);
            }
        }
    }
    add_marked(diff, '-', before.subspan(i));
    add_marked(diff, '+', after.subspan(j));
}

std::vector<std::string> near_changes(Lines diff) {
    constexpr std::size_t context = 3;
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < diff.size(); ++i) {
        const Lines near =
            diff.first(std::min(diff.size(), i + context + 1)).subspan(i - std::min(i, context));
        if (std::ranges::any_of(near, [](const std::string& line) { return line[0] != ' '; })) {
            shown.push_back(diff[i]);
        } else if (shown.empty() || shown.back() != "...") {
            shown.emplace_back("...");
        }
    }
    return shown;
}

}  // namespace

std::vector<std::string> line_diff(const std::vector<std::string>& before,
                                   const std::vector<std::string>& after) {
    const auto [first_before, first_after] = std::ranges::mismatch(before, after);
    const auto [last_before, last_after] =
        std::mismatch(before.rbegin(), std::make_reverse_iterator(first_before), after.rbegin(),
                      std::make_reverse_iterator(first_after));
    std::vector<std::string> diff;
    add_marked(diff, ' ', {before.begin(), first_before});
    add_changes(diff, {first_before, last_before.base()}, {first_after, last_after.base()});
    add_marked(diff, ' ', {last_before.base(), before.end()});
    return near_changes(diff);
}

}  // namespace plyx::detail
