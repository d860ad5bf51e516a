#include "support/text/wording.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

bool same_letter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) ==
           std::tolower(static_cast<unsigned char>(b));
}

// Counts insertions, deletions, replacements and swaps of neighbours. Case is ignored.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + replace});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string join_words(std::span<const std::string> words, std::string_view conjunction) {
    std::string result;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) result += i + 1 < words.size() ? ", " : compose(" {} ", conjunction);
        result += words[i];
    }
    return result;
}

std::string counted(std::size_t count, std::string_view noun) {
    return compose("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string_view> near_miss(std::string_view word,
                                          std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_word = 100;
    if (word.size() > longest_word) return std::nullopt;
    std::optional<std::string_view> nearest;
    std::size_t to_beat = std::min<std::size_t>(word.size() / 3, 3) + 1;
    for (const std::string_view candidate : candidates) {
        const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
        if (candidate == word || longer - shorter >= to_beat) continue;
        if (const std::size_t distance = edit_distance(word, candidate); distance < to_beat) {
            to_beat = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string in_lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& byte : lowered) {
        if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
    }
    return lowered;
}

bool is_plain_word(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0; });
}

}  // namespace plyx::detail
