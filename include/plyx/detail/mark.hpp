// A known line and column, from which those of a nearby offset are cheap to count.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plyx::detail {

struct Mark {
    // Counting is quickest over a multiple of this many bytes.
    static constexpr std::size_t block = 240;

    std::uint32_t offset = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    // The mark at `target`, which is not before this one.
    Mark advanced(const char* text, std::size_t target) const;
};

}  // namespace plyx::detail
