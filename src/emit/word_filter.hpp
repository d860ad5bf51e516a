// Tells most names from keywords without walking the keywords' rows, where each letter would be a
// branch that no processor can predict. A scan skips the whole word, and then asks two tables
// whether any keyword has that length with that first letter, and with that second letter.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "scan/byte_rows.hpp"

namespace plyx::detail {

struct WordFilter {
    static constexpr std::size_t ascii_end = 0x80;
    // Longer words count as this long.
    static constexpr std::size_t longest = 15;

    std::uint32_t name_row;  // a word that is no keyword ends as in this row
    ByteSet letters{};       // after the first byte; all are ASCII
    // Bit n is set if a word of n bytes may end otherwise. Past a word of one byte, the second is
    // whatever follows it.
    std::array<std::uint16_t, ascii_end> by_first{}, by_second{};
};

// For the tokens that begin with these bytes, if they are a name and its keywords.
std::optional<WordFilter> find_word_filter(const ByteRows& rows, const ByteRows::Start& start,
                                           std::span<const std::uint32_t> first_bytes);

}  // namespace plyx::detail
