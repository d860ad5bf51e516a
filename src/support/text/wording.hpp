// Pieces of messages.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plyx::detail {

// "a", "a or b", "a, b or c", for the conjunction "or".
std::string join_words(std::span<const std::string> words, std::string_view conjunction);
// "1 rule", "2 rules".
std::string counted(std::size_t count, std::string_view noun);
// The candidate that `word` most likely is a misspelling of.
std::optional<std::string_view> near_miss(std::string_view word,
                                          std::span<const std::string_view> candidates);

// Changes only the letters of ASCII.
std::string in_lower_case(std::string_view text);

// True if the text has only letters and digits, so that as a pattern it matches just itself.
bool is_plain_word(std::string_view text);

}  // namespace plyx::detail
