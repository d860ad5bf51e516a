// Decides when a stream tries a token again, if the work on it cannot be resumed. Trying at each
// new byte would take time that is quadratic in the token's length. So the first tries are
// immediate, and later ones wait until the token has grown enough to pay for all the text that was
// read.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "plyx/span.hpp"

namespace plyx::detail {

class RetryBackoff {
public:
    // Records that an attempt has read `tried` without finishing the token. Returns the offset that
    // the text must reach before the next attempt.
    std::size_t next_try(Span tried) {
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
