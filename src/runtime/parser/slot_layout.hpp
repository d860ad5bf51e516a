// How values lie on the parser's stack.
#pragma once

#include <cstddef>
#include <vector>

#include "plyx/detail/slot.hpp"
#include "plyx/detail/value_type.hpp"

namespace plyx::detail {

struct SlotLayout {
    SlotLayout() = default;
    // Every slot has room for any of `symbol_types`, and for `least_room` bytes.
    explicit SlotLayout(std::vector<const ValueType*> symbol_types, std::size_t least_room = 0);

    std::vector<const ValueType*> types;  // by symbol number; null for no value
    std::size_t stride = sizeof(Slot);
    std::size_t alignment = alignof(Slot);
    bool copies_bytes = true;  // whether no type needs to be moved or destroyed
};

}  // namespace plyx::detail
