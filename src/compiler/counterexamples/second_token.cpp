#include "compiler/counterexamples/second_token.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

void keep_distinct(std::vector<StateId>& states) {
    std::ranges::sort(states);
    states.erase(std::unique(states.begin(), states.end()), states.end());
}

}  // namespace

bool SecondToken::decides(const ConflictSite& site) {
    if (site.terminal == end_terminal) return false;
    const BitRows first = followers(site, site.reductions[0]);
    const BitRows second = followers(site, site.reductions[1]);
    return std::ranges::equal(first[0], second[0], [](auto a, auto b) { return (a & b) == 0; });
}

BitRows SecondToken::followers(const ConflictSite& site, std::optional<RuleId> reduction) {
    const StateId start = graph_.core_of(site.state);
    std::vector<StateId> todo = reduction ? landings(start, *reduction) : std::vector{start};
    IdVector<StateId, bool> seen(graph_.automaton.size());
    std::vector<StateId> shifted;
    while (!todo.empty()) {
        const StateId id = todo.back();
        todo.pop_back();
        const LrState& state = graph_.automaton[id];
        if (const Transition* shift = state.on(site.terminal)) shifted.push_back(shift->target);
        for (std::size_t i = 0; reduction && i < state.reductions.size(); ++i) {
            if (!has_bit(graph_.lookaheads.of(id, i), site.terminal.index)) continue;
            for (const StateId next : landings(id, state.reductions[i])) {
                if (!seen[next]) todo.push_back(next);
                seen[next] = true;
            }
        }
    }
    keep_distinct(shifted);
    BitRows tokens(1, graph_.grammar.terminals.size());
    for (const StateId id : shifted) {
        const LrState& state = graph_.automaton[id];
        for (const Transition& shift : state.shifts())
            set_bit(tokens[0], shift.symbol.terminal().index);
        for (std::size_t i = 0; i < state.reductions.size(); ++i)
            add_bits(tokens[0], graph_.lookaheads.of(id, i));
    }
    return tokens;
}

const std::vector<StateId>& SecondToken::landings(StateId state, RuleId rule) {
    const auto [known, is_new] = landings_.try_emplace({state, rule}, 1, state);
    std::vector<StateId>& states = known->second;
    if (!is_new) return states;
    for (std::size_t i = 0; i < graph_.grammar.rules[rule].rhs.size(); ++i) {
        std::vector<StateId> before;
        for (const StateId id : states) {
            const auto& predecessors = graph_.of_automaton.states[id].predecessors;
            before.insert(before.end(), predecessors.begin(), predecessors.end());
        }
        keep_distinct(before);
        states = std::move(before);
    }
    for (StateId& id : states) id = graph_.automaton[id].on(graph_.grammar.rules[rule].lhs)->target;
    keep_distinct(states);
    return states;
}

}  // namespace plyx::detail
