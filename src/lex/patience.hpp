// When to try a token again whose work cannot be resumed. Trying at each new byte would take time
// that is quadratic in its length.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "plyx/span.hpp"

namespace plyx::detail {

class Patience {
public:
    // A try has read `tried` in vain. Returns how far the text must reach for the next.
    std::size_t after(Span tried) {
        if (std::exchange(begin_, tried.begin) != tried.begin) read_ = 0;
        read_ += tried.size();
        const std::size_t paid_size = (read_ - std::min(read_, free_bytes)) / reads_of_each_byte;
        return tried.begin + std::max(tried.size() + 1, paid_size);
    }

private:
    static constexpr std::size_t free_bytes = std::size_t{1} << 18;
    static constexpr std::size_t reads_of_each_byte = 16;

    std::size_t begin_ = 0;
    std::size_t read_ = 0;
};

}  // namespace plyx::detail
