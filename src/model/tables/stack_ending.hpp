// The cheapest way to end an LR stack. Finishing a kernel item of the top state, and reducing by
// it, leaves a lower part of the stack with a new top. So this is a shortest path, by Dijkstra's
// algorithm, over pairs of a height and a top.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <vector>

#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

// One object can serve many searches, which then allocate nothing.
class StackEnding {
public:
    using Cost = std::uint64_t;

    // The cost of the cheapest ending, if it is below `bound`. The caller's `stack` has:
    //   size()                 its height
    //   top()                  its last state
    //   kernel(state)          a range of items
    //   cost(item, height)     of finishing an item of a top at that height
    //   reduced(item, height)  the new top after that, or nothing if the stack is ended
    template <class Stack>
    std::optional<Cost> find(const Stack& stack, Cost bound) {
        tops_.clear();
        waiting_.clear();
        last_at_height_.assign(stack.size() + 1, none);
        ended_ = {.cost = bound};
        offer({.height = stack.size(), .state = stack.top()});
        while (!waiting_.empty()) {
            std::ranges::pop_heap(waiting_, std::greater());
            const auto [cost, height, index] = waiting_.back();
            waiting_.pop_back();
            if (cost >= ended_.cost) break;
            if (cost > tops_[index].cost) continue;
            for (const LrItem item : stack.kernel(tops_[index].state)) {
                Top next{.cost = cost + stack.cost(item, height), .from = index, .item = item};
                ++work_;
                if (next.cost >= ended_.cost) continue;
                if (const std::optional<StateId> state = stack.reduced(item, height)) {
                    next.height = height - item.dot + 1;
                    next.state = *state;
                    offer(next);
                } else {
                    ended_ = next;
                }
            }
        }
        return ended_.from == none ? std::nullopt : std::optional(ended_.cost);
    }

    // Those that the ending last found finishes, in order.
    std::vector<LrItem> items() const {
        std::vector<LrItem> finished;
        for (const Top* top = &ended_; top->from != none; top = &tops_[top->from])
            finished.push_back(top->item);
        std::ranges::reverse(finished);
        return finished;
    }

    // Of all searches so far, in units of about one lookup.
    std::size_t work() const { return work_; }

private:
    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

    // `state` in place of the stack's entry at `height`.
    struct Top {
        Cost cost = 0;
        std::size_t height = 0;
        StateId state = {};
        std::size_t from = none;  // the top whose `item` led here
        LrItem item = {};
        std::size_t previous_at_height = none;
    };

    void offer(Top top) {
        std::size_t index = last_at_height_[top.height];
        for (++work_; index != none && tops_[index].state != top.state; ++work_)
            index = tops_[index].previous_at_height;
        if (index == none) {
            index = tops_.size();
            top.previous_at_height = last_at_height_[top.height];
            last_at_height_[top.height] = index;
            tops_.push_back(top);
        } else if (top.cost < tops_[index].cost) {
            top.previous_at_height = tops_[index].previous_at_height;
            tops_[index] = top;
        } else {
            return;
        }
        waiting_.emplace_back(top.cost, top.height, index);
        std::ranges::push_heap(waiting_, std::greater());
    }

    std::vector<Top> tops_;
    std::vector<std::size_t> last_at_height_;
    std::vector<std::tuple<Cost, std::size_t, std::size_t>> waiting_;  // a heap: cost, height, top
    Top ended_;
    std::size_t work_ = 0;
};

}  // namespace plyx::detail
