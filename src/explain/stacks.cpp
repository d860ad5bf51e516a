#include "explain/stacks.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace plyx::detail {
namespace {

// The upper part of a stack, as `StackEnding` sees it. An item that reaches below it ends it, and
// costs the symbols that it lacks on both sides.
struct UpperStack {
    const Atlas& atlas;
    std::span<const std::uint32_t> states;

    std::size_t size() const { return states.size(); }
    StateId top() const { return StateId(states.back()); }
    std::span<const LrItem> kernel(StateId state) const { return atlas.automaton[state].kernel; }
    Cost cost(LrItem item, std::size_t height) const {
        const std::size_t below = item.dot - std::min<std::size_t>(item.dot, height);
        return (atlas.rest_length(item.rule, item.dot) + below) * symbol_cost + 1;
    }
    std::optional<StateId> reduced(LrItem item, std::size_t height) const {
        if (item.dot >= height) return std::nullopt;
        const LrState& origin = atlas.automaton[StateId(states[height - item.dot - 1])];
        return origin.on(atlas.grammar.rules[item.rule].lhs)->target;
    }
};

}  // namespace

ExampleStacks::Id ExampleStacks::add(const States& states) {
    work_ += 8 + states.size();
    const Id id = stacks_.intern(states);
    if (id == missing_.size()) missing_.push_back(count_missing(states));
    return id;
}

void ExampleStacks::trim() {
    if (stacks_.size() < 200'000) return;
    stacks_ = {};
    missing_.clear();
}

Cost ExampleStacks::count_missing(const States& states) {
    if (states.empty() || states[0] == accepted()) return 0;
    const StateId first(states[0]);
    if (states.size() == 1 && !atlas_.symbol_before(first).is_terminal()) return 0;
    constexpr Cost impossible = no_way * symbol_cost;
    return ending_.find(UpperStack{atlas_, states}, impossible).value_or(impossible);
}

}  // namespace plyx::detail
