#include "plyx/detail/box.hpp"

#include <algorithm>

namespace plyx::detail {

Box::~Box() {
    clear();
    release_storage();
}

void Box::release_storage() {
    if (storage_ != small_) ::operator delete(storage_, std::align_val_t(alignment_));
}

void Box::make_room(const ValueType& type) {
    clear();
    if (type.size <= capacity_ && type.alignment <= alignment_) return;
    const std::size_t capacity = std::max(capacity_, type.size);
    const std::size_t alignment = std::max(alignment_, type.alignment);
    void* storage = ::operator new(capacity, std::align_val_t(alignment));
    release_storage();
    storage_ = storage;
    capacity_ = capacity;
    alignment_ = alignment;
}

void Box::put(const ValueType& type, void* value) {
    make_room(type);
    type.move(storage_, value);
    type_ = &type;
}

std::errc Box::put_from_text(const ValueType& type, FromText from_text, const char* input,
                             Span span) {
    make_room(type);
    const std::errc failure = from_text(input, span, storage_);
    if (failure == std::errc()) type_ = &type;
    return failure;
}

void Box::take(void* to) {
    type_->move(to, storage_);
    clear();
}

void Box::take(Box& to) {
    to.put(*type_, storage_);
    clear();
}

}  // namespace plyx::detail
