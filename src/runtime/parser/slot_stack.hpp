// A stack of symbols with their unboxed values. It destroys each value exactly once.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "plyx/detail/lr_engine.hpp"
#include "runtime/parser/slot_layout.hpp"

namespace plyx::detail {

// Slot 0 is always there, and holds nothing.
class SlotStack {
public:
    // The stack keeps its top and its limit in `end`, where the parser's loop can reach them. It
    // uses the buffer `start` until that is full, and then the heap. All three arguments must
    // outlive it.
    SlotStack(const SlotLayout& layout, StackEnd& end, std::span<std::byte> start = {});
    SlotStack(const SlotStack&) = delete;
    SlotStack& operator=(const SlotStack&) = delete;
    ~SlotStack();

    Slot* top() const { return end_.top; }
    std::ptrdiff_t stride() const { return stride_; }
    Slot* at(std::size_t index) const {
        return bottom_->plus_bytes(static_cast<std::ptrdiff_t>(index) * stride_);
    }
    std::size_t index_of(const Slot* slot) const {
        return static_cast<std::size_t>(
            (reinterpret_cast<const std::byte*>(slot) - reinterpret_cast<std::byte*>(bottom_)) /
            stride_);
    }
    bool empty() const { return top() == bottom_; }
    // Doubles the capacity, which invalidates all pointers to slots.
    void grow();

    // Moves a slot of another stack here.
    void push_moved(Slot& slot);
    // Destroys the values from `first` to the top, and leaves the slots.
    void destroy_values(Slot* first);
    // Removes the slots from `first` to the top.
    void pop_from(Slot* first);
    void clear() { pop_from(at(1)); }

private:
    void adopt(std::span<std::byte> memory);

    const SlotLayout& layout_;
    StackEnd& end_;
    std::ptrdiff_t stride_;
    Slot* bottom_ = nullptr;
    std::unique_ptr<std::byte[]> heap_;
};

}  // namespace plyx::detail
