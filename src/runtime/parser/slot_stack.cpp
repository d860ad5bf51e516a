#include "runtime/parser/slot_stack.hpp"

#include <cstring>
#include <memory>
#include <utility>

namespace plyx::detail {
namespace {

constexpr std::size_t least_slots = 8;

std::size_t bytes_for(const SlotLayout& layout, std::size_t slots) {
    return slots * layout.stride + layout.alignment;
}

}  // namespace

SlotStack::SlotStack(const SlotLayout& layout, StackEnd& end, std::span<std::byte> start)
    : layout_(layout), end_(end), stride_(static_cast<std::ptrdiff_t>(layout.stride)) {
    if (const std::size_t size = bytes_for(layout, least_slots); start.size() < size) {
        heap_ = std::make_unique_for_overwrite<std::byte[]>(size);
        start = {heap_.get(), size};
    }
    adopt(start);
}

SlotStack::~SlotStack() {
    clear();
}

// It is the value after a slot's header that must be aligned.
void SlotStack::adopt(std::span<std::byte> memory) {
    const auto first_value = reinterpret_cast<std::uintptr_t>(memory.data() + sizeof(Slot));
    const std::size_t padding = (0 - first_value) & (layout_.alignment - 1);
    end_.top = bottom_ = ::new (memory.data() + padding) Slot{};
    end_.limit = at(static_cast<std::size_t>((memory.size() - padding) / layout_.stride) - 1);
}

// The slots go to a second stack first, so that each has one owner if a move throws.
void SlotStack::grow() {
    const std::size_t count = index_of(end_.top);
    const std::size_t size = bytes_for(layout_, 2 * (index_of(end_.limit) + 1));
    auto memory = std::make_unique_for_overwrite<std::byte[]>(size);
    StackEnd larger_end;
    SlotStack larger(layout_, larger_end, {memory.get(), size});
    if (layout_.copies_bytes) {
        std::memcpy(larger.at(1), at(1), count * layout_.stride);
        larger_end.top = larger.at(count);
    } else {
        for (std::size_t i = 1; i <= count; ++i) larger.push_moved(*at(i));
    }
    clear();
    bottom_ = larger.bottom_;
    end_.limit = larger_end.limit;
    end_.top = std::exchange(larger_end.top, larger.bottom_);
    heap_ = std::move(memory);
}

void SlotStack::push_moved(Slot& slot) {
    if (end_.top == end_.limit) grow();
    Slot* added = ::new (end_.top->plus_bytes(stride_)) Slot(slot);
    if (const ValueType* type = layout_.types[slot.symbol & Slot::symbol_mask]) {
        type->move(added->storage(), slot.storage());
    }
    end_.top = added;
}

void SlotStack::destroy_values(Slot* first) {
    if (layout_.copies_bytes) return;
    for (Slot* slot = first; slot <= end_.top; slot = slot->plus_bytes(stride_)) {
        const ValueType* type =
            layout_.types[std::exchange(slot->symbol, Slot::no_value) & Slot::symbol_mask];
        if (type != nullptr && type->destroy != nullptr) type->destroy(slot->storage());
    }
}

void SlotStack::pop_from(Slot* first) {
    destroy_values(first);
    end_.top = first->plus_bytes(-stride_);
}

}  // namespace plyx::detail
