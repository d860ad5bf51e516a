// IELR(1), from Denny and Malloy, "The IELR(1) algorithm for generating minimal LR(1) parser tables
// for non-LR(1) grammars with conflict resolution" (2010).
//
// The problem. LALR has one state for each set of items, however the parser came there, and so it
// mixes the lookaheads of different contexts:
//
//     s : 'a' x 'c' | 'a' y 'd' | 'b' y 'c' | 'b' x 'd'
//     x : 'e'
//     y : 'e'
//
// Both `a e` and `b e` lead to the state {x : 'e' •, y : 'e' •}. After `a e`, a 'c' means x and a
// 'd' means y. After `b e` it is the other way round. In the merged state both rules get both
// lookaheads, which is a conflict that the grammar does not have. Canonical LR(1) avoids it by
// keeping all contexts apart, but needs many times the states. IELR keeps two contexts
// apart only where they would make different moves, so its parser acts as the canonical one does.
//
// Phase 1 annotates. An inadequacy is a terminal on which a state has several moves, whether or not
// precedence settles it. An annotation on a state says, for each reduction of one inadequacy, when
// that reduction takes part: always, never, or only if certain kernel items of this state have the
// terminal as a lookahead. Above, the annotation for 'c' says that x takes part if item 0 has 'c',
// and y if item 1 has it. Annotations are carried backwards along the transitions, until the same
// move wins whatever the lookaheads are (the annotation is "split-stable"). That happens here after
// one step: in the state after `a`, x always takes part, and y never does.
//
// Phase 2 splits. It walks the automaton forwards, and computes the kernel's lookaheads along each
// transition. The transition keeps its target if, for each annotation there, the new lookaheads and
// the target's own choose the same move (the "dominant contribution"). If not, it goes to another
// copy of the target (an "isocore"), or to a new one. Above, `a e` gives item 0 the lookahead 'c',
// so x wins on 'c'. `b e` would let y win, so it gets a copy of the state.
//
// The caller then computes LALR lookaheads on the split automaton, and resolves conflicts as usual.
//
// Unlike the paper, we bound the work. An ambiguous grammar of a few thousand rules can have
// millions of annotations, so both phases count their steps against the limit on LR states.
#include "compiler/lr/ielr.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "compiler/lr/conditional_automaton.hpp"
#include "compiler/lr/resolution.hpp"

namespace plyx::detail {
namespace {

// What each kind of work costs, in the steps of `lr_steps_per_state`. One step is about what it
// takes to add an item to an LR(0) closure.
constexpr std::size_t steps_to_carry_annotation = 8;
constexpr std::size_t steps_to_keep_annotation = 20;
constexpr std::size_t steps_to_compare_moves = 4;

// Returns the nonterminal after the dot, if all that follows it can be empty. That nonterminal
// inherits the item's lookaheads.
std::optional<NonterminalId> inheriting_symbol(const Grammar& grammar, LrItem item) {
    const std::vector<SymbolId>& rhs = grammar.rules[item.rule].rhs;
    if (item.dot == rhs.size() || rhs[item.dot].is_terminal()) return std::nullopt;
    const auto is_nullable = [&](SymbolId symbol) { return grammar.is_nullable_anywhere(symbol); };
    if (!std::all_of(rhs.begin() + item.dot + 1, rhs.end(), is_nullable)) return std::nullopt;
    return rhs[item.dot].nonterminal();
}

std::size_t largest_kernel(const Automaton& automaton) {
    std::size_t largest = 0;
    for (const LrState& state : automaton) largest = std::max(largest, state.kernel.size());
    return largest;
}

// Splits the terminals that follow each goto by where they come from.
class FollowSources {
public:
    FollowSources(const Grammar& grammar, const Automaton& automaton);

    std::uint32_t goto_number(StateId state, NonterminalId symbol) const {
        return gotos_.number(state, symbol);
    }
    // The terminals that follow the goto however its state was reached: the paper's always_follows.
    ConstBits always(std::uint32_t go_to) const { return always_[go_to]; }
    // The kernel items whose lookaheads follow it too: the paper's follow_kernel_items.
    ConstBits kernel_items(std::uint32_t go_to) const { return kernel_items_[go_to]; }

private:
    Gotos gotos_;
    BitRows always_;
    BitRows kernel_items_;
};

FollowSources::FollowSources(const Grammar& grammar, const Automaton& automaton)
    : gotos_(automaton),
      always_(read_sets(grammar, automaton, gotos_)),
      kernel_items_(gotos_.size(), largest_kernel(automaton)) {
    // The part of `includes` that stays within one state.
    Graph internal(gotos_.size());
    for (const StateId id : automaton.ids()) {
        const LrState& state = automaton[id];
        for (std::size_t i = 0; i < state.kernel.size(); ++i) {
            // A restriction may have barred the symbol.
            const auto symbol = inheriting_symbol(grammar, state.kernel[i]);
            if (symbol && state.on(*symbol) != nullptr) {
                set_bit(kernel_items_[gotos_.number(id, *symbol)], i);
            }
        }
        std::uint32_t go_to = gotos_.first(id);
        for (const Transition& transition : state.gotos()) {
            for (const RuleId rule : grammar.nonterminals[transition.symbol.nonterminal()].rules) {
                const auto symbol = inheriting_symbol(grammar, {rule, 0});
                if (symbol && can_reduce_from(grammar, automaton, id, rule)) {
                    internal[gotos_.number(id, *symbol)].push_back(go_to);
                }
            }
            ++go_to;
        }
    }
    close_over(internal, always_);
    close_over(internal, kernel_items_);
}

// One reduction of an inadequacy. It takes part always, or if one of `items` has the terminal.
struct Contribution {
    RuleId rule;
    bool always = false;
    std::vector<std::uint32_t> items = {};  // sorted indexes into the annotated state's kernel

    friend auto operator<=>(const Contribution&, const Contribution&) = default;
};

struct Annotation {
    TerminalId terminal;
    bool shifts = false;  // a shift does not depend on lookaheads, so it always takes part
    std::vector<Contribution> reductions;
    // If no reduction takes part, the parser inserts a terminal. That counts as a move of its own.
    bool inserts = false;

    friend auto operator<=>(const Annotation&, const Annotation&) = default;
};

using Annotations = IdVector<StateId, std::set<Annotation>>;

// Returns the move that wins if `takes_part` picks the reductions, or none if no move is left.
template <class TakesPart>
std::optional<Move> winner_among(const Grammar& grammar, const Annotation& annotation,
                                 TakesPart takes_part) {
    Contest contest{annotation.terminal, annotation.shifts, {}};
    for (const Contribution& reduction : annotation.reductions) {
        if (reduction.always || takes_part(reduction)) contest.reductions.push_back(reduction.rule);
    }
    if (!contest.shifts && contest.reductions.empty())
        return annotation.inserts ? std::optional(Move()) : std::nullopt;
    return resolve_contest(grammar, contest).winner();
}

// Returns the move that wins if the kernel's items have these lookaheads.
std::optional<Move> dominant_move(const Grammar& grammar, const Annotation& annotation,
                                  const BitRows& lookaheads) {
    return winner_among(grammar, annotation, [&](const Contribution& reduction) {
        return std::ranges::any_of(reduction.items, [&](std::uint32_t item) {
            return has_bit(lookaheads[item], annotation.terminal.index);
        });
    });
}

// True if the same move wins however the state is split, so that the annotation is of no use. A
// lone reduction that may take part is not stable: a successor must still learn whether it does.
bool is_split_stable(const Grammar& grammar, const Annotation& annotation) {
    const auto with_all =
        winner_among(grammar, annotation, [](const Contribution&) { return true; });
    const auto agrees_with_only = [&](const Contribution* present) {
        const auto winner = winner_among(grammar, annotation,
                                         [&](const Contribution& one) { return &one == present; });
        return winner == with_all;
    };
    return agrees_with_only(nullptr) &&
           std::ranges::all_of(annotation.reductions,
                               [&](const Contribution& one) { return agrees_with_only(&one); });
}

// Phase 1.
class Annotator {
public:
    Annotator(const Grammar& grammar, const Automaton& automaton, const Lookaheads& lookaheads,
              const FollowSources& sources)
        : grammar_(grammar),
          automaton_(automaton),
          lookaheads_(lookaheads),
          sources_(sources),
          predecessors_(automaton.size()),
          annotations_(automaton.size()) {
        for (const StateId state : automaton.ids()) {
            for (const Transition& next : automaton[state].transitions)
                predecessors_[next.target].push_back(state);
        }
    }

    // Returns none if the steps exceed the allowance.
    std::optional<Annotations> run(Allowance allowance) && {
        for (const auto& [state, contest] :
             find_insertion_contests(grammar_, automaton_, lookaheads_)) {
            Annotation annotation = annotation_of(state, contest);
            annotation.inserts = true;
            add(state, std::move(annotation));
        }
        // GLR follows both moves of a conflict, so it needs no states split for those.
        const bool forks = grammar_.algorithm == Algorithm::glr && !grammar_.bison.glr_on_ielr;
        for (const StateId state : automaton_.ids()) {
            if (!forks) {
                for (const Contest& inadequacy :
                     find_contests(grammar_, automaton_, lookaheads_, state))
                    add(state, annotation_of(state, inadequacy));
            }
            while (!waiting_.empty()) {
                if (!allowance.covers(0, steps_ / lr_steps_per_state)) return std::nullopt;
                const auto [annotated, annotation] = waiting_.back();
                waiting_.pop_back();
                for (const StateId before : predecessors_[annotated])
                    add(before, carried_back(*annotation, annotated, before));
            }
        }
        return std::move(annotations_);
    }

private:
    Annotation annotation_of(StateId state, const Contest& inadequacy) const {
        Annotation annotation{inadequacy.terminal, inadequacy.shifts, {}};
        for (const RuleId rule : inadequacy.reductions) {
            const auto end = static_cast<std::uint32_t>(grammar_.rules[rule].rhs.size());
            add_source(annotation.reductions.emplace_back(Contribution{rule}), state, {rule, end},
                       inadequacy.terminal);
        }
        return annotation;
    }

    // Restates an annotation of `state` in terms of the kernel of its predecessor `before`.
    Annotation carried_back(const Annotation& annotation, StateId state, StateId before) const {
        Annotation earlier{annotation.terminal, annotation.shifts, {}, annotation.inserts};
        for (const auto& [rule, always, items] : annotation.reductions) {
            Contribution& moved = earlier.reductions.emplace_back(Contribution{rule, always});
            for (const std::uint32_t index : items) {
                const LrItem item = automaton_[state].kernel[index];
                add_source(moved, before, {item.rule, item.dot - 1}, annotation.terminal);
            }
        }
        return earlier;
    }

    // Records the ways in which `item` of `state`, in the kernel or not, can get the terminal.
    void add_source(Contribution& to, StateId state, LrItem item, TerminalId terminal) const {
        const NonterminalId lhs = grammar_.rules[item.rule].lhs;
        if (item.dot > 0) {
            to.items.push_back(static_cast<std::uint32_t>(automaton_[state].index_of(item)));
        } else if (lhs.index != 0) {
            const std::uint32_t go_to = sources_.goto_number(state, lhs);
            // LALR has merged all contexts, so a terminal that it lacks here comes in none of them.
            if (!has_bit(lookaheads_.follow[go_to], terminal.index)) return;
            to.always = to.always || has_bit(sources_.always(go_to), terminal.index);
            for_each_bit(sources_.kernel_items(go_to),
                         [&](std::uint32_t index) { to.items.push_back(index); });
        }
    }

    // Brings the annotation into a normal form, and keeps it if it is new and of use.
    void add(StateId state, Annotation annotation) {
        steps_ += steps_to_carry_annotation;
        for (Contribution& reduction : annotation.reductions) {
            std::vector<std::uint32_t>& items = reduction.items;
            steps_ += annotation.reductions.size() + items.size();
            if (reduction.always) items.clear();
            std::ranges::sort(items);
            items.erase(std::unique(items.begin(), items.end()), items.end());
        }
        std::erase_if(annotation.reductions,
                      [](const Contribution& one) { return !one.always && one.items.empty(); });
        if (is_split_stable(grammar_, annotation)) return;
        const auto [entry, is_new] = annotations_[state].insert(std::move(annotation));
        if (!is_new) return;
        steps_ += steps_to_keep_annotation;
        waiting_.emplace_back(state, &*entry);
    }

    const Grammar& grammar_;
    const Automaton& automaton_;
    const Lookaheads& lookaheads_;
    const FollowSources& sources_;
    IdVector<StateId, std::vector<StateId>> predecessors_;
    Annotations annotations_;
    std::vector<std::pair<StateId, const Annotation*>> waiting_;  // not yet carried back
    std::size_t steps_ = 0;
};

// Phase 2.
class StateSplitter {
public:
    StateSplitter(const Grammar& grammar, const Automaton& lalr, const FollowSources& sources,
                  const Annotations& annotations, Allowance allowance)
        : grammar_(grammar),
          lalr_(lalr),
          sources_(sources),
          annotations_(annotations),
          allowance_(allowance),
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

    // Returns none if the states or the steps exceed the allowance.
    std::optional<SplitAutomaton> run() && {
        for (std::size_t state = 0; state < automaton_.size(); ++state) {
            for (std::size_t i = 0; i < automaton_[StateId(state)].transitions.size(); ++i) {
                if (!propagate({StateId(state), i})) return std::nullopt;
            }
        }
        SplitAutomaton result{std::move(automaton_), {}};
        for (const Copy& copy : copies_) result.cores.add(copy.core);
        return result;
    }

private:
    // What is known of a state of the split automaton.
    struct Copy {
        StateId core;
        StateId next_isocore;  // the copies of one LALR state form a ring
        bool has_lookaheads = false;
        BitRows lookaheads;  // for each kernel item; only those in the state's filter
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
    // Returns false if the allowance has run out.
    bool propagate(Edge first) {
        std::vector<Edge> path;
        if (choose_target(first)) path.push_back({target(first), 0});
        while (allowance_.covers(automaton_.size(), steps_ / lr_steps_per_state)) {
            if (path.empty()) return true;
            const Edge edge{path.back().from, path.back().index++};
            if (edge.index == automaton_[edge.from].transitions.size() ||
                !copies_[target(edge)].has_lookaheads) {
                path.pop_back();
            } else if (choose_target(edge)) {
                path.push_back({target(edge), 0});
            }
        }
        return false;
    }

    // Leads the edge to a compatible isocore, or to a new one. Returns true if a state that already
    // had lookaheads gained more.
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

    bool is_compatible(const Copy& copy, const BitRows& lookaheads) {
        return !copy.has_lookaheads ||
               std::ranges::all_of(annotations_[copy.core], [&](const Annotation& annotation) {
                   steps_ += steps_to_compare_moves;
                   const auto ours = dominant_move(grammar_, annotation, lookaheads);
                   const auto theirs = dominant_move(grammar_, annotation, copy.lookaheads);
                   return !ours || !theirs || ours == theirs;
               });
    }

    // Computes the lookaheads that the kernel of `core` gets when it is entered from `from`.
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
                const std::uint32_t go_to = sources_.goto_number(before.core, lhs);
                add_bits(result[i], sources_.always(go_to));
                for_each_bit(sources_.kernel_items(go_to), inherit);
            }
            for (std::size_t word = 0; word < result[i].size(); ++word)
                result[i][word] &= filters_[core][i][word];
        }
        return result;
    }

    const Grammar& grammar_;
    const Automaton& lalr_;
    const FollowSources& sources_;
    const Annotations& annotations_;
    Allowance allowance_;
    std::size_t steps_ = 0;
    // For each LALR state and kernel item, the terminals that an annotation asks about.
    IdVector<StateId, BitRows> filters_;
    Automaton automaton_;
    IdVector<StateId, Copy> copies_;
};

}  // namespace

std::optional<SplitAutomaton> split_states(const Grammar& grammar, const Automaton& lalr,
                                           const Lookaheads& lookaheads, Allowance allowance) {
    const FollowSources sources(grammar, lalr);
    const auto annotations = Annotator(grammar, lalr, lookaheads, sources).run(allowance);
    if (!annotations) return std::nullopt;
    return StateSplitter(grammar, lalr, sources, *annotations, allowance).run();
}

}  // namespace plyx::detail
