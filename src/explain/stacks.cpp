#include "explain/stacks.hpp"

#include <algorithm>

namespace plyx::detail {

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

// Finishing a kernel item of the top state leaves a lower part of the stack with a new top, so
// this is a shortest path over pairs of a height and a top.
Cost ExampleStacks::count_missing(const States& states) {
    if (states.empty() || states[0] == accepted()) return 0;
    const StateId first(states[0]);
    if (states.size() == 1 && !atlas_.symbol_before(first).is_terminal()) return 0;

    struct Top {
        Cost cost;
        std::size_t height;
        StateId state;
    };
    std::vector<Top> tops{{0, states.size(), StateId(states.back())}};
    Cost best = no_way * symbol_cost;
    for (std::size_t done = 0; done < tops.size(); ++done) {
        const auto waiting = std::span(tops).subspan(done);
        std::swap(waiting[0], *std::ranges::min_element(waiting, {}, &Top::cost));
        const Top top = waiting[0];
        if (top.cost >= best) break;
        for (const auto [rule, dot] : atlas_.automaton[top.state].kernel) {
            const Cost cost = top.cost + atlas_.rest_length(rule, dot) * symbol_cost + 1;
            ++work_;
            if (cost >= best) continue;
            if (dot >= top.height) {
                best = std::min(best, cost + (dot - top.height) * symbol_cost);
                continue;
            }
            const LrState& below = atlas_.automaton[StateId(states[top.height - dot - 1])];
            const Top next{cost, top.height - dot + 1,
                           below.on(atlas_.grammar.rules[rule].lhs)->target};
            work_ += 1 + tops.size() / 4;
            const auto known = std::ranges::find_if(tops, [&](const Top& other) {
                return other.height == next.height && other.state == next.state;
            });
            if (known == tops.end()) {
                tops.push_back(next);
            } else {
                known->cost = std::min(known->cost, cost);
            }
        }
    }
    return best;
}

}  // namespace plyx::detail
