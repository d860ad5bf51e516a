// The comments of an input, for the nodes of a typed tree and for actions.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "plyx/detail/access.hpp"
#include "plyx/span.hpp"

namespace plyx {

// Text that a token rule has dropped, and that is not blank. It points into the input.
class Comment {
public:
    Comment(std::string_view text, std::size_t offset) : text_(text), offset_(offset) {}

    // The comment with its delimiters, but without the line break that ends it.
    std::string_view text() const { return text_; }
    Span span() const { return {offset_, offset_ + text_.size()}; }

private:
    std::string_view text_;
    std::size_t offset_;
};

// A range of comments, in the order of the input.
class Comments {
public:
    Comments() = default;

    const Comment* begin() const { return first_.get(); }
    const Comment* end() const { return begin() + size_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    // These three throw std::out_of_range where there is no such comment.
    const Comment& operator[](std::size_t index) const;
    const Comment& front() const { return (*this)[0]; }
    const Comment& back() const { return (*this)[size_ - 1]; }

private:
    friend struct detail::Access;
    Comments(const std::shared_ptr<const void>& owner, std::span<const Comment> comments)
        : first_(owner, comments.data()), size_(comments.size()) {}

    std::shared_ptr<const Comment> first_;
    std::size_t size_ = 0;
};

}  // namespace plyx
