// The tokens that one match has made, until they are read. Nearly always there is just one.
#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

#include "plyx/detail/hit.hpp"

namespace plyx::detail {

class TokenQueue {
public:
    bool empty() const { return next_ == size_; }

    void push(const Hit& token) {
        if (size_ == 0) {
            first_ = by_fields(token);
        } else {
            push_further(token);
        }
        ++size_;
    }

    Hit pop() {
        assert(!empty());
        const Hit token = by_fields(next_ == 0 ? first_ : rest_[next_ - 1]);
        if (++next_ == size_) next_ = size_ = 0;
        return token;
    }

    // Of those that have been pushed since it was last empty.
    std::size_t pushed() const { return size_; }
    std::size_t popped() const { return next_; }
    void keep_first(std::size_t count) {
        size_ = count;
        if (empty()) next_ = size_ = 0;
    }

private:
    // A wide copy would wait for the narrow stores that have just made the token.
    static Hit by_fields(const Hit& token) { return {token.outcome, token.begin, token.end}; }

    [[gnu::noinline]] void push_further(const Hit& token) {
        rest_.resize(size_);
        rest_.back() = token;
    }

    Hit first_{};
    std::vector<Hit> rest_;
    std::size_t next_ = 0;
    std::size_t size_ = 0;
};

}  // namespace plyx::detail
