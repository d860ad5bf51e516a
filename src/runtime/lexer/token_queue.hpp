// Tokens that the tokenizer has made and the parser has not yet read. One match can make several,
// such as two DEDENTs and a name. Nearly always it makes one, so the first is stored without an
// allocation.
#pragma once

#include <cassert>
#include <cstddef>
#include <optional>
#include <vector>

#include "plyx/detail/token_match.hpp"

namespace plyx::detail {

class TokenQueue {
public:
    bool empty() const { return next_ == size_; }

    void push(const TokenMatch& token) {
        if (size_ == 0) {
            first_ = by_fields(token);
        } else {
            push_further(token);
        }
        ++size_;
    }

    TokenMatch pop() {
        assert(!empty());
        const TokenMatch token = by_fields(at(next_));
        if (++next_ == size_) next_ = size_ = 0;
        return token;
    }

    // The next three functions count tokens from the time when the queue was last empty.
    std::size_t pushed() const { return size_; }
    std::size_t popped() const { return next_; }
    void keep_first(std::size_t count) {
        size_ = count;
        if (empty()) next_ = size_ = 0;
    }

    // The offset of the first waiting token that has any text.
    std::optional<std::size_t> first_text() const {
        for (std::size_t i = next_; i < size_; ++i) {
            if (at(i).begin != at(i).end) return at(i).begin;
        }
        return std::nullopt;
    }
    // Comparing the lengths is enough: two queues at the same offset of a text differ only in how
    // many of their tokens are left.
    friend bool operator==(const TokenQueue& a, const TokenQueue& b) {
        return a.size_ - a.next_ == b.size_ - b.next_;
    }

private:
    const TokenMatch& at(std::size_t index) const { return index == 0 ? first_ : rest_[index - 1]; }

    // The token was just written field by field. Copying it with one wide load would stall the
    // processor.
    static TokenMatch by_fields(const TokenMatch& token) {
        return {token.outcome, token.begin, token.end};
    }

    [[gnu::noinline]] void push_further(const TokenMatch& token) {
        rest_.resize(size_);
        rest_.back() = token;
    }

    TokenMatch first_{};
    std::vector<TokenMatch> rest_;
    std::size_t next_ = 0;
    std::size_t size_ = 0;
};

}  // namespace plyx::detail
