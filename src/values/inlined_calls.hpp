// Reduces a rule into which inline rules were expanded, by making the reductions that it stands
// for.
#pragma once

#include <cstdint>
#include <vector>

#include "plyx/detail/slot.hpp"

namespace plyx::detail {

struct InlinedCall {
    Call call;
    std::uint32_t end;  // how many of the whole rule's symbols have come by then
};

void reduce_inlined(const Call& call, Slot* first, const char* text, Frame& frame);

// Of a call whose `invoke` is `reduce_inlined`.
inline const std::vector<InlinedCall>& steps_of(const Call& call) {
    return *static_cast<const std::vector<InlinedCall>*>(call.action);
}

}  // namespace plyx::detail
