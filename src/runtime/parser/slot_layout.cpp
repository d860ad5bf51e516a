#include "runtime/parser/slot_layout.hpp"

#include <algorithm>

namespace plyx::detail {

SlotLayout::SlotLayout(std::vector<const ValueType*> symbol_types, std::size_t least_room)
    : types(std::move(symbol_types)) {
    std::size_t room = least_room;
    for (const ValueType* type : types) {
        if (type == nullptr) continue;
        room = std::max(room, type->size);
        alignment = std::max(alignment, type->alignment);
        copies_bytes = copies_bytes && type->copies_bytes;
    }
    stride = (sizeof(Slot) + room + alignment - 1) / alignment * alignment;
}

}  // namespace plyx::detail
