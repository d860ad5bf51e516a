// A known line and column, from which those of a nearby offset are cheap to count.
#pragma once

#include <cstddef>

namespace plyx::detail {

struct TextPosition {
    // Counting is quickest over a multiple of this many bytes.
    static constexpr std::size_t block = 240;

    std::size_t offset = 0;
    std::size_t line = 1;
    std::size_t column = 1;

    // Counts on to `target`, which must not lie before this position.
    TextPosition advanced(const char* text, std::size_t target) const;
};

}  // namespace plyx::detail
