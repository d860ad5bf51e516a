// Room for the value of one token, between the callback that makes it and the parser's stack.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

#include "plyx/detail/from_text.hpp"
#include "plyx/detail/value_type.hpp"

namespace plyx::detail {

class Box {
public:
    Box() = default;
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
    ~Box();

    // Null while the box is empty.
    const ValueType* type() const { return type_; }
    void* value() const { return storage_; }

    // Moves `value`, which has the type `type`, in.
    void put(const ValueType& type, void* value);
    std::errc put_from_text(const ValueType& type, FromText from_text, const char* input,
                            Span span);
    // These move the value out, and leave the box empty.
    void take(void* to);
    void take(Box& to);
    void clear() {
        if (type_ != nullptr && type_->destroy != nullptr) type_->destroy(storage_);
        type_ = nullptr;
    }

private:
    void make_room(const ValueType& type);
    void release_storage();

    alignas(std::max_align_t) std::byte small_[64];
    void* storage_ = small_;
    std::size_t capacity_ = sizeof(small_);
    std::size_t alignment_ = alignof(std::max_align_t);
    const ValueType* type_ = nullptr;
};

}  // namespace plyx::detail
