// Runs the actions for a rule into which inline rules were expanded. With `%inline op`, the parser
// reduces by `e : e '+' e`, but the actions are those of `op : '+'` and of `e : e op e`. So this
// one reduction is played as two.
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

// The reductions that a call stands for. Its `invoke` must be `reduce_inlined`.
inline const std::vector<InlinedCall>& steps_of(const Call& call) {
    return *static_cast<const std::vector<InlinedCall>*>(call.action);
}

}  // namespace plyx::detail
