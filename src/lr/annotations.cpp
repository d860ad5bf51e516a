#include "lr/annotations.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

using Contribution = Annotation::Contribution;

// The nonterminal at `dot`, if all after it can be empty.
std::optional<NonterminalId> inheriting_symbol(const Grammar& grammar, LrItem item) {
    const std::vector<SymbolId>& rhs = grammar.rules[item.rule].rhs;
    if (item.dot == rhs.size() || rhs[item.dot].is_terminal()) return std::nullopt;
    const auto is_nullable = [&](SymbolId symbol) { return grammar.is_nullable(symbol); };
    if (!std::all_of(rhs.begin() + item.dot + 1, rhs.end(), is_nullable)) return std::nullopt;
    return rhs[item.dot].nonterminal();
}

std::size_t largest_kernel(const Automaton& automaton) {
    std::size_t largest = 0;
    for (const LrState& state : automaton) largest = std::max(largest, state.kernel.size());
    return largest;
}

template <class TakesPart>
std::optional<Move> winner_among(const Grammar& grammar, const Annotation& annotation,
                                 TakesPart takes_part) {
    Contest contest{annotation.terminal, annotation.shifts, {}};
    for (const Contribution& reduction : annotation.reductions) {
        if (reduction.always || takes_part(reduction)) contest.reductions.push_back(reduction.rule);
    }
    if (!contest.shifts && contest.reductions.empty()) return std::nullopt;
    return resolve_contest(grammar, contest).winner();
}

// Whether the same move wins however the state is split, so that the annotation is of no use.
bool is_split_stable(const Grammar& grammar, const Annotation& annotation) {
    const auto with_all =
        winner_among(grammar, annotation, [](const Contribution&) { return true; });
    const auto agrees_with_only = [&](const Contribution* present) {
        const auto winner = winner_among(grammar, annotation,
                                         [&](const Contribution& one) { return &one == present; });
        return !winner || winner == with_all;
    };
    return agrees_with_only(nullptr) &&
           std::ranges::all_of(annotation.reductions,
                               [&](const Contribution& one) { return agrees_with_only(&one); });
}

class Annotator {
public:
    Annotator(const Grammar& grammar, const Automaton& automaton, const FollowSources& sources)
        : grammar_(grammar),
          automaton_(automaton),
          sources_(sources),
          predecessors_(automaton.size()),
          annotations_(automaton.size()) {
        for (const StateId state : automaton.ids()) {
            for (const Transition& next : automaton[state].transitions)
                predecessors_[next.target].push_back(state);
        }
    }

    void add_contest(StateId state, const Contest& contest) {
        Annotation annotation{contest.terminal, contest.shifts, {}};
        for (const RuleId rule : contest.reductions) {
            const auto end = static_cast<std::uint32_t>(grammar_.rules[rule].rhs.size());
            add_source(annotation.reductions.emplace_back(Contribution{rule}), state, {rule, end},
                       contest.terminal);
        }
        add(state, std::move(annotation));
    }

    Annotations spread() && {
        while (!waiting_.empty()) {
            const auto [state, annotation] = waiting_.back();
            waiting_.pop_back();
            for (const StateId before : predecessors_[state])
                add(before, seen_from(before, state, *annotation));
        }
        return std::move(annotations_);
    }

private:
    void add(StateId state, Annotation annotation) {
        std::erase_if(annotation.reductions,
                      [](const Contribution& one) { return !one.always && one.items.empty(); });
        for (Contribution& reduction : annotation.reductions) {
            if (reduction.always) reduction.items.clear();
        }
        if (is_split_stable(grammar_, annotation)) return;
        const auto [entry, is_new] = annotations_[state].insert(std::move(annotation));
        if (is_new) waiting_.emplace_back(state, &*entry);
    }

    // Adds the ways in which `item` of `state`, in the kernel or not, can get the terminal.
    void add_source(Contribution& to, StateId state, LrItem item, TerminalId terminal) const {
        const NonterminalId lhs = grammar_.rules[item.rule].lhs;
        if (item.dot > 0) {
            to.items.insert(static_cast<std::uint32_t>(automaton_[state].index_of(item)));
        } else if (lhs.index != 0) {
            to.always = to.always || has_bit(sources_.always(state, lhs), terminal.index);
            for_each_bit(sources_.kernel_items(state, lhs),
                         [&](std::uint32_t index) { to.items.insert(index); });
        }
    }

    Annotation seen_from(StateId before, StateId state, const Annotation& annotation) const {
        Annotation earlier{annotation.terminal, annotation.shifts, {}};
        for (const auto& [rule, always, items] : annotation.reductions) {
            Contribution& moved = earlier.reductions.emplace_back(Contribution{rule, always});
            for (const std::uint32_t index : items) {
                const LrItem item = automaton_[state].kernel[index];
                add_source(moved, before, {item.rule, item.dot - 1}, annotation.terminal);
            }
        }
        return earlier;
    }

    const Grammar& grammar_;
    const Automaton& automaton_;
    const FollowSources& sources_;
    IdVector<StateId, std::vector<StateId>> predecessors_;
    Annotations annotations_;
    std::vector<std::pair<StateId, const Annotation*>> waiting_;
};

}  // namespace

FollowSources::FollowSources(const Grammar& grammar, const Automaton& automaton)
    : gotos_(automaton),
      always_(read_sets(grammar, automaton, gotos_)),
      kernel_items_(gotos_.size(), largest_kernel(automaton)) {
    // The part of `includes` that stays within one state.
    Graph internal(gotos_.size());
    for (const StateId id : automaton.ids()) {
        const LrState& state = automaton[id];
        for (std::size_t i = 0; i < state.kernel.size(); ++i) {
            if (const auto symbol = inheriting_symbol(grammar, state.kernel[i])) {
                set_bit(kernel_items_[gotos_.number(id, *symbol)], i);
            }
        }
        std::uint32_t go_to = gotos_.first(id);
        for (const Transition& transition : state.gotos()) {
            for (const RuleId rule : grammar.nonterminals[transition.symbol.nonterminal()].rules) {
                if (const auto symbol = inheriting_symbol(grammar, {rule, 0})) {
                    internal[gotos_.number(id, *symbol)].push_back(go_to);
                }
            }
            ++go_to;
        }
    }
    close_over(internal, always_);
    close_over(internal, kernel_items_);
}

std::optional<Move> Annotation::dominant(const Grammar& grammar, const BitRows& lookaheads) const {
    return winner_among(grammar, *this, [&](const Contribution& reduction) {
        return std::ranges::any_of(reduction.items, [&](std::uint32_t item) {
            return has_bit(lookaheads[item], terminal.index);
        });
    });
}

Annotations annotate(const Grammar& grammar, const Automaton& automaton,
                     const Lookaheads& lookaheads, const FollowSources& sources) {
    Annotator annotator(grammar, automaton, sources);
    for (const StateId state : automaton.ids()) {
        for (const Contest& contest : find_contests(grammar, automaton, lookaheads, state)) {
            annotator.add_contest(state, contest);
        }
    }
    return std::move(annotator).spread();
}

}  // namespace plyx::detail
