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

// `call.action` is a std::vector<InlinedCall>.
void reduce_inlined(const Call& call, Slot* first, const char* text, Frame& frame);

}  // namespace plyx::detail
