#include "runtime/values/inlined_calls.hpp"

#include <cstddef>
#include <utility>

#include "runtime/parser/driver.hpp"
#include "runtime/values/repetition.hpp"

namespace plyx::detail {
namespace {

// An action expects its last symbol on top of the parser's stack. While this object lives, it
// points that top at a slot of another stack.
class TopOverride {
public:
    TopOverride(Frame& frame, Slot* top)
        : frame_(frame), own_(std::exchange(frame.stack.top, top)) {}
    TopOverride(const TopOverride&) = delete;
    TopOverride& operator=(const TopOverride&) = delete;
    ~TopOverride() { frame_.stack.top = own_; }

private:
    Frame& frame_;
    Slot* own_;
};

void reduce_aside(const Call& call, Repetition& aside, const char* text, Frame& frame) {
    SlotStack& slots = aside.slots;
    const std::ptrdiff_t length = std::ssize(call.rule->rhs);
    if (length == 0) {
        Slot empty{0, Slot::no_value, slots.top()->end, slots.top()->end};
        slots.push_moved(empty);
    }
    Slot* const top = slots.top();
    Slot* const first = length > 1 ? top->plus_bytes((1 - length) * slots.stride()) : top;
    const TopOverride override_top(frame, top);
    if (first->begin == first->end) move_empty_slots_on(frame, first);
    if (call.invoke != nullptr) call.invoke(call, first, text, frame);
    first->end = top->end;
    aside.end.top = first;
}

}  // namespace

// The steps run on a stack of their own, since the driver's must neither move nor lose its states.
void reduce_inlined(const Call& call, Slot* first, const char* text, Frame& frame) {
    const Driver& driver = Driver::of(frame);
    const SlotLayout& layout = driver.program().semantics.layout;
    const RepetitionPool::Handle aside = static_cast<RepetitionPool&>(driver.output()).take(layout);
    aside->slots.top()->end = first->begin;

    std::ptrdiff_t moved = 0;
    for (const InlinedCall& step : steps_of(call)) {
        for (; moved < step.end; ++moved)
            aside->slots.push_moved(*first->plus_bytes(moved * frame.stride));
        reduce_aside(step.call, *aside, text, frame);
        if (frame.rule_failed) break;
    }
    destroy_values(frame, first);
    const ValueType* type = layout.types[call.symbol];
    if (frame.rule_failed || type == nullptr) return;
    type->move(first->storage(), aside->slots.top()->storage());
    first->symbol = call.symbol;
}

}  // namespace plyx::detail
