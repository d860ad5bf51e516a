#include "runtime/values/repetition.hpp"

#include "plyx/detail/describe.hpp"
#include "runtime/parser/driver.hpp"

namespace plyx::detail {

void RepetitionPool::Return::operator()(Repetition* used) const noexcept {
    used->slots.clear();
    used->elements.clear();
    used->next_spare = std::move(pool->spare_);
    pool->spare_.reset(used);
}

RepetitionPool::~RepetitionPool() {
    // A loop, because the recursive destructors would be as deep as the input was nested.
    while (spare_) spare_ = std::move(spare_->next_spare);
}

RepetitionPool::Handle RepetitionPool::take(const SlotLayout& layout) {
    if (!spare_) spare_ = std::make_unique<Repetition>(layout);
    Handle taken(spare_.release(), {this});
    spare_ = std::move(taken->next_spare);
    return taken;
}

const ValueType* repetition_type() {
    return type_of<RepetitionPool::Handle>();
}

void add_to_repetition(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    const Driver& driver = Driver::of(frame);
    auto& pool = static_cast<RepetitionPool&>(driver.output());
    const Rule& rule = *call.rule;
    const bool continues = !rule.rhs.empty() && rule.rhs.front() == rule.lhs;
    RepetitionPool::Handle list = continues ? std::move(first->value<RepetitionPool::Handle>())
                                            : pool.take(driver.program().semantics.layout);
    SlotStack& slots = list->slots;
    list->elements.push_back({&rule, slots.index_of(slots.top()) + (continues ? 0 : 1)});
    for (Slot* slot = continues ? first->plus_bytes(slots.stride()) : first;
         slot <= frame.stack.top; slot = slot->plus_bytes(slots.stride())) {
        slots.push_moved(*slot);
    }
    replace_values(call, first, frame, list);
}

}  // namespace plyx::detail
