// The tokens that fit, on their way to the driver. A repair may still change those that have not
// been released.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "plyx/detail/hit.hpp"

namespace plyx::detail {

class CheckedTokens {
public:
    std::span<const Hit> released() const { return {tokens_.data(), released_}; }
    std::span<const Hit> held() const { return {tokens_.data() + released_, size_ - released_}; }
    // Of the newest, even if it is gone.
    Span last() const { return size_ == 0 ? before_first_ : tokens_[size_ - 1].span(); }

    // For the caller to fill, and then to `add`.
    Hit* room_for(std::size_t count) {
        if (size_ + count > tokens_.size()) tokens_.resize(2 * size_ + count);
        return tokens_.data() + size_;
    }
    void add(std::size_t count) { size_ += count; }
    void push(const Hit& token) {
        *room_for(1) = token;
        add(1);
    }

    void release(std::size_t count) { released_ += count; }
    void release_all() { released_ = size_; }
    void drop_held() { size_ = released_; }
    void drop_released() {
        if (released_ == 0) return;
        before_first_ = tokens_[released_ - 1].span();
        std::ranges::copy(held(), tokens_.begin());
        size_ -= released_;
        released_ = 0;
    }

private:
    std::vector<Hit> tokens_;
    std::size_t size_ = 0;
    std::size_t released_ = 0;
    Span before_first_;
};

}  // namespace plyx::detail
