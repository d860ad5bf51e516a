#include "lr/ielr.hpp"

#include <algorithm>

#include "lr/annotations.hpp"

namespace plyx::detail {
namespace {

class StateSplitter {
public:
    StateSplitter(const Grammar& grammar, const Automaton& lalr, const Lookaheads& lookaheads,
                  Allowance allowance)
        : grammar_(grammar),
          lalr_(lalr),
          allowance_(allowance),
          sources_(grammar, lalr),
          annotations_(annotate(grammar, lalr, lookaheads, sources_)),
          automaton_(lalr) {
        for (const StateId state : lalr.ids()) {
            copies_.add({state, state, false, no_lookaheads(state)});
            BitRows& filter = filters_.emplace_back(no_lookaheads(state));
            for (const Annotation& annotation : annotations_[state]) {
                for (const auto& reduction : annotation.reductions) {
                    for (const std::uint32_t item : reduction.items)
                        set_bit(filter[item], annotation.terminal.index);
                }
            }
        }
    }

    SplitAutomaton run() && {
        for (std::size_t state = 0; state < automaton_.size(); ++state) {
            for (std::size_t i = 0; i < automaton_[StateId(state)].transitions.size(); ++i) {
                propagate({StateId(state), i});
            }
        }
        SplitAutomaton result{std::move(automaton_), {}};
        for (const Copy& copy : copies_) result.cores.add(copy.core);
        return result;
    }

private:
    struct Copy {
        StateId core;
        StateId next_isocore;  // they form a ring
        bool has_lookaheads = false;
        BitRows lookaheads;  // of the kernel's items, as far as an annotation asks about them
    };

    struct Edge {
        StateId from;
        std::size_t index;
    };

    BitRows no_lookaheads(StateId core) const {
        return {annotations_[core].empty() ? 0 : lalr_[core].kernel.size(),
                grammar_.terminals.size()};
    }

    StateId& target(Edge edge) { return automaton_[edge.from].transitions[edge.index].target; }

    // A state that gains lookaheads hands them on, depth first, to the successors that have some.
    void propagate(Edge first) {
        std::vector<Edge> path;
        if (choose_target(first)) path.push_back({target(first), 0});
        while (!path.empty()) {
            const Edge edge{path.back().from, path.back().index++};
            if (edge.index == automaton_[edge.from].transitions.size() ||
                !copies_[target(edge)].has_lookaheads) {
                path.pop_back();
            } else if (choose_target(edge)) {
                path.push_back({target(edge), 0});
            }
        }
    }

    // Leads the edge to a compatible state, or a new one. True if an old state gained lookaheads.
    bool choose_target(Edge edge) {
        const StateId first = target(edge);
        const StateId core = copies_[first].core;
        if (annotations_[core].empty()) {
            copies_[first].has_lookaheads = true;
            return false;
        }
        BitRows lookaheads = lookaheads_after(edge.from, core);
        StateId isocore = first;
        while (!is_compatible(copies_[isocore], lookaheads)) {
            if (copies_[isocore].next_isocore == first) {
                steps_ += automaton_[first].transitions.size();
                if (!allowance_.covers(automaton_.size() + 1, steps_ / lr_steps_per_state))
                    throw TooManyStates();
                const StateId added = automaton_.add(automaton_[first]);
                copies_.add({core, first, true, std::move(lookaheads)});
                copies_[isocore].next_isocore = target(edge) = added;
                return false;
            }
            isocore = copies_[isocore].next_isocore;
        }
        target(edge) = isocore;
        Copy& merged = copies_[isocore];
        bool gained = false;
        for (std::size_t i = 0; i < lalr_[core].kernel.size(); ++i) {
            gained = add_bits(merged.lookaheads[i], lookaheads[i]) || gained;
        }
        return std::exchange(merged.has_lookaheads, true) && gained;
    }

    bool is_compatible(const Copy& copy, const BitRows& lookaheads) const {
        return !copy.has_lookaheads ||
               std::ranges::all_of(annotations_[copy.core], [&](const Annotation& annotation) {
                   const auto ours = annotation.dominant(grammar_, lookaheads);
                   const auto theirs = annotation.dominant(grammar_, copy.lookaheads);
                   return !ours || !theirs || ours == theirs;
               });
    }

    BitRows lookaheads_after(StateId from, StateId core) const {
        const Copy& before = copies_[from];
        const bool has_any = !annotations_[before.core].empty();
        BitRows result = no_lookaheads(core);
        for (std::size_t i = 0; i < lalr_[core].kernel.size(); ++i) {
            const auto [rule, dot] = lalr_[core].kernel[i];
            const NonterminalId lhs = grammar_.rules[rule].lhs;
            const auto inherit = [&](std::size_t item) {
                if (has_any) add_bits(result[i], before.lookaheads[item]);
            };
            if (dot > 1) {
                inherit(lalr_[before.core].index_of({rule, dot - 1}));
            } else if (lhs.index != 0) {
                add_bits(result[i], sources_.always(before.core, lhs));
                for_each_bit(sources_.kernel_items(before.core, lhs), inherit);
            }
            for (std::size_t word = 0; word < result[i].size(); ++word)
                result[i][word] &= filters_[core][i][word];
        }
        return result;
    }

    const Grammar& grammar_;
    const Automaton& lalr_;
    Allowance allowance_;
    std::size_t steps_ = 0;
    FollowSources sources_;
    Annotations annotations_;
    IdVector<StateId, BitRows> filters_;
    Automaton automaton_;
    IdVector<StateId, Copy> copies_;
};

}  // namespace

SplitAutomaton split_states(const Grammar& grammar, const Automaton& lalr,
                            const Lookaheads& lookaheads, Allowance allowance) {
    return StateSplitter(grammar, lalr, lookaheads, allowance).run();
}

}  // namespace plyx::detail
