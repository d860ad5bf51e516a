#include "compiler/lr/lookaheads.hpp"

#include <algorithm>
#include <utility>

#include "compiler/lr/conditional_automaton.hpp"

namespace plyx::detail {
namespace {

struct Lookback {
    std::uint32_t reduction;
    std::uint32_t go_to;
};

// An edge of `includes` whose rule has a restriction at its end, as `a : b !'x'` has.
struct RestrictedInclusion {
    std::uint32_t inner;
    std::uint32_t outer;
    const Restriction* restriction;
};

struct Relations {
    Graph includes;
    std::vector<Lookback> lookback = {};
    std::vector<RestrictedInclusion> restricted = {};
};

// Finds `includes` and `lookback`, by following each rule from each state in which it can start.
Relations trace_rules(const Grammar& grammar, const Automaton& automaton, const Gotos& gotos,
                      const IdVector<StateId, std::uint32_t>& first_row) {
    Relations found{Graph(gotos.size())};
    std::vector<StateId> first_step(grammar.symbol_count());
    std::vector<StateId> path;
    std::uint32_t go_to = 0;
    for (const StateId origin : automaton.ids()) {
        if (automaton[origin].gotos().empty()) continue;
        for (const auto [symbol, target] : automaton[origin].transitions)
            first_step[grammar.number(symbol)] = target;
        for (const Transition& transition : automaton[origin].gotos()) {
            for (const RuleId rule : grammar.nonterminals[transition.symbol.nonterminal()].rules) {
                if (!can_reduce_from(grammar, automaton, origin, rule)) continue;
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
                const Restriction* restriction = automaton[path.back()].restriction_on(rule);
                for (std::size_t i = rhs.size(); i-- > 0 && !rhs[i].is_terminal();) {
                    const std::uint32_t inner = gotos.number(path[i], rhs[i].nonterminal());
                    if (restriction != nullptr) {
                        found.restricted.push_back({inner, go_to, restriction});
                    } else {
                        found.includes[inner].push_back(go_to);
                    }
                    if (!grammar.is_nullable_anywhere(rhs[i])) break;
                }
            }
            ++go_to;
        }
    }
    return found;
}

void clear_barred(Bits terminals, const Restriction& restriction, OnLine line) {
    if (restriction.same_line && line == OnLine::next) std::ranges::fill(terminals, 0);
    for (const SymbolId symbol : restriction.barred) {
        if (symbol.is_terminal()) clear_bit(terminals, symbol.terminal().index);
    }
}

// The gotos on a cycle with a restricted edge need not have the same set. So those edges are
// followed apart from the others, until they add nothing.
void close_over_includes(const Relations& relations, BitRows& follow, OnLine line) {
    std::vector<std::uint64_t> allowed;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        close_over(relations.includes, follow);
        for (const auto [inner, outer, restriction] : relations.restricted) {
            allowed.assign(follow[outer].begin(), follow[outer].end());
            clear_barred(allowed, *restriction, line);
            has_grown |= add_bits(follow[inner], allowed);
        }
    }
}

void apply_restrictions(const Automaton& automaton, Lookaheads& lookaheads, OnLine line) {
    for (const StateId state : automaton.ids()) {
        std::uint32_t row = lookaheads.first_row[state];
        for (const RuleId rule : automaton[state].reductions) {
            if (const Restriction* restriction = automaton[state].restriction_on(rule))
                clear_barred(lookaheads.sets[row], *restriction, line);
            ++row;
        }
    }
}

// The empty rule of `$eof` may be reduced only before the end of the input.
void restrict_to_end_of_input(const Grammar& grammar, const Automaton& automaton,
                              Lookaheads& lookaheads) {
    for (const StateId state : automaton.ids()) {
        std::uint32_t row = lookaheads.first_row[state];
        for (const RuleId rule : automaton[state].reductions) {
            const Bits terminals = lookaheads.sets[row++];
            if (!grammar.is_end_of_input(grammar.rules[rule].lhs)) continue;
            const bool can_end = has_bit(terminals, end_terminal.index);
            std::ranges::fill(terminals, 0);
            if (can_end) set_bit(terminals, end_terminal.index);
        }
    }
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

// Read depends only on the state that a goto leads to. There are far fewer states than gotos, so
// the closure is taken over states, where the paper takes it over gotos.
BitRows read_sets(const Grammar& grammar, const Automaton& automaton, const Gotos& gotos,
                  OnLine line) {
    BitRows by_state(automaton.size(), grammar.terminals.size());
    Graph reads(automaton.size());
    for (const StateId state : automaton.ids()) {
        for (const auto [symbol, target] : automaton[state].transitions) {
            if (symbol.is_terminal()) set_bit(by_state[state.index], symbol.terminal().index);
            if (grammar.is_end_of_input(symbol)) set_bit(by_state[state.index], end_terminal.index);
            if (grammar.is_nullable_anywhere(symbol)) reads[state.index].push_back(target.index);
        }
        if (line == OnLine::same || !automaton[state].conditions) continue;
        for (const TerminalId terminal : automaton[state].conditions->same_line_shifts)
            clear_bit(by_state[state.index], terminal.index);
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

Lookaheads lalr_lookaheads(const Grammar& grammar, const Automaton& automaton, OnLine line) {
    Lookaheads result{.first_row = {0}};
    for (const LrState& state : automaton) {
        result.first_row.add(result.first_row.back() +
                             static_cast<std::uint32_t>(state.reductions.size()));
    }
    const Gotos gotos(automaton);
    const Relations relations = trace_rules(grammar, automaton, gotos, result.first_row);
    result.follow = read_sets(grammar, automaton, gotos, line);
    close_over_includes(relations, result.follow, line);
    result.sets = BitRows(result.first_row.back(), grammar.terminals.size());
    for (const auto [reduction, go_to] : relations.lookback)
        add_bits(result.sets[reduction], result.follow[go_to]);
    restrict_to_end_of_input(grammar, automaton, result);
    apply_restrictions(automaton, result, line);
    return result;
}

}  // namespace plyx::detail
