#include "lr/lookaheads.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

struct Lookback {
    std::uint32_t reduction;
    std::uint32_t go_to;
};

struct Relations {
    Graph includes;
    std::vector<Lookback> lookback;
};

// Follows each rule from each state that predicts it.
Relations trace_rules(const Grammar& grammar, const Automaton& automaton, const Gotos& gotos,
                      const IdVector<StateId, std::uint32_t>& first_row) {
    Relations found{Graph(gotos.size()), {}};
    std::vector<StateId> first_step(grammar.symbol_count());
    std::vector<StateId> path;
    std::uint32_t go_to = 0;
    for (const StateId origin : automaton.ids()) {
        if (automaton[origin].gotos().empty()) continue;
        for (const auto [symbol, target] : automaton[origin].transitions)
            first_step[grammar.number(symbol)] = target;
        for (const Transition& transition : automaton[origin].gotos()) {
            for (const RuleId rule : grammar.nonterminals[transition.symbol.nonterminal()].rules) {
                const std::vector<SymbolId>& rhs = grammar.rules[rule].rhs;
                path.assign(1, origin);
                for (const SymbolId symbol : rhs) {
                    path.push_back(path.size() == 1 ? first_step[grammar.number(symbol)]
                                                    : automaton[path.back()].on(symbol)->target);
                }
                const std::vector<RuleId>& reductions = automaton[path.back()].reductions;
                const auto index = std::ranges::lower_bound(reductions, rule) - reductions.begin();
                found.lookback.push_back(
                    {first_row[path.back()] + static_cast<std::uint32_t>(index), go_to});
                for (std::size_t i = rhs.size(); i-- > 0 && !rhs[i].is_terminal();) {
                    found.includes[gotos.number(path[i], rhs[i].nonterminal())].push_back(go_to);
                    if (!grammar.is_nullable(rhs[i])) break;
                }
            }
            ++go_to;
        }
    }
    return found;
}

}  // namespace

Gotos::Gotos(const Automaton& automaton) : automaton_(automaton), first_(1, 0) {
    for (const LrState& state : automaton)
        first_.add(size() + static_cast<std::uint32_t>(state.gotos().size()));
}

std::uint32_t Gotos::number(StateId state, NonterminalId symbol) const {
    const auto gotos = automaton_[state].gotos();
    const auto found = std::ranges::lower_bound(gotos, SymbolId(symbol), {}, &Transition::symbol);
    return first_[state] + static_cast<std::uint32_t>(found - gotos.begin());
}

void close_over(const Graph& relation, BitRows& sets) {
    const auto [order, component] = find_components(relation);
    for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
        const Bits shared = sets[order[begin]];
        for (; end < order.size() && component[order[end]] == begin; ++end) {
            add_bits(shared, sets[order[end]]);
            for (const std::uint32_t next : relation[order[end]]) add_bits(shared, sets[next]);
        }
        for (std::size_t i = begin + 1; i < end; ++i) add_bits(sets[order[i]], shared);
    }
}

// What can be read depends only on the state that a goto leads to.
BitRows read_sets(const Grammar& grammar, const Automaton& automaton, const Gotos& gotos) {
    BitRows by_state(automaton.size(), grammar.terminals.size());
    Graph reads(automaton.size());
    for (const StateId state : automaton.ids()) {
        for (const auto [symbol, target] : automaton[state].transitions) {
            if (symbol.is_terminal()) set_bit(by_state[state.index], symbol.terminal().index);
            if (grammar.is_nullable(symbol)) reads[state.index].push_back(target.index);
        }
    }
    close_over(reads, by_state);
    BitRows read(gotos.size(), grammar.terminals.size());
    std::size_t go_to = 0;
    for (const LrState& state : automaton) {
        for (const Transition& transition : state.gotos())
            add_bits(read[go_to++], by_state[transition.target.index]);
    }
    return read;
}

Lookaheads lalr_lookaheads(const Grammar& grammar, const Automaton& automaton) {
    Lookaheads result{.first_row = {0}};
    for (const LrState& state : automaton) {
        result.first_row.add(result.first_row.back() +
                             static_cast<std::uint32_t>(state.reductions.size()));
    }
    const Gotos gotos(automaton);
    const auto [includes, lookback] = trace_rules(grammar, automaton, gotos, result.first_row);
    BitRows follow = read_sets(grammar, automaton, gotos);
    close_over(includes, follow);
    result.sets = BitRows(result.first_row.back(), grammar.terminals.size());
    for (const auto [reduction, go_to] : lookback) add_bits(result.sets[reduction], follow[go_to]);
    return result;
}

}  // namespace plyx::detail
