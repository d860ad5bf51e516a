// Unifying counterexamples, after Isradisaikul and Myers, "Finding counterexamples from parsing
// conflicts" (2015).
//
// The problem. A conflict says that one state has two moves on one terminal, but not why. If the
// grammar is ambiguous, the best explanation is one sentence with two derivations, one for each
// move. Whether such a sentence exists is undecidable, so this is a search with a budget of steps.
//
// The search runs two LR(0) parsers side by side. They start at the conflict with empty stacks, and
// each makes one of its two moves. From then on both must shift the same symbols, terminals or not,
// but each may reduce as it likes. What came before the conflict is not chosen in advance: when a
// reduction needs more symbols than a stack has, one symbol is put under both stacks. The search
// succeeds when both stacks hold one and the same nonterminal.
//
// For `e : e '+' e | 'x'`, the conflict on '+' is between shifting it and reducing the sum:
//
//     step                                   the parser that shifts   the parser that reduces
//     prepend e, '+', e for the reduction    e '+' e                  e '+' e
//     the second parser reduces              e '+' e                  e
//     both shift '+', and then e             e '+' e '+' e            e '+' e
//     the first reduces twice, the other     e                        e
//     once
//
// The sentence is `e '+' e • '+' e`, and the moves of each parser give its derivation.
//
// We depart from the paper in two ways. Its parsers hold items, and ours hold states, so that one
// configuration stands for all choices of rules. And the order is A*: a configuration is ranked by
// its cost so far plus a lower bound on the rest, so the first example found is a shortest one.
#include "compiler/counterexamples/unifying.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

namespace plyx::detail {
namespace {

// Shows `StackEnding` a stack of which only the upper part is known. An item that starts below that
// part finishes the tree, and costs the symbols that it lacks on both sides.
struct UpperStack {
    const SearchGraph& graph;
    std::span<const std::uint32_t> states;

    std::size_t size() const { return states.size(); }
    StateId top() const { return StateId(states.back()); }
    std::span<const LrItem> kernel(StateId state) const { return graph.automaton[state].kernel; }
    Cost cost(LrItem item, std::size_t height) const {
        const std::size_t below = item.dot - std::min<std::size_t>(item.dot, height);
        return (graph.rest_length(item.rule, item.dot) + below) * symbol_cost + 1;
    }
    std::optional<StateId> reduced(LrItem item, std::size_t height) const {
        if (item.dot >= height) return std::nullopt;
        const LrState& origin = graph.automaton[StateId(states[height - item.dot - 1])];
        return origin.on(graph.grammar.rules[item.rule].lhs)->target;
    }
};

// How far a configuration has come. In the first two phases, that parser has yet to make the
// conflict's reduction. The last two are before and after both have shifted the conflict's
// terminal.
enum Phase : std::uint32_t { first_reduces, second_reduces, before_token, after_token };

struct Configuration {
    std::array<ExampleStacks::Id, 2> stacks;
    std::uint32_t base;  // numbers the set of table states that can lie just under both stacks
    Phase phase;
};

// The two parsers are the sides 0 and 1. A set of them has the bit 1 << side.
constexpr unsigned both_sides = 3;
constexpr unsigned under_both = 0;

// How a configuration was reached.
struct Arrival {
    std::uint32_t from = 0;
    Cost cost = 0;
    unsigned sides = under_both;  // those that made the step; with none, a symbol was prepended
    Trace::Step step;
};

class PairSearch {
public:
    PairSearch(const SearchGraph& graph, ExampleStacks& stacks, const ConflictSite& site,
               std::span<const StateId> guide)
        : graph_(graph),
          site_(site),
          guide_(guide.begin(), guide.end()),
          stacks_(stacks),
          earlier_steps_(stacks.steps()) {}

    AmbiguitySearch run(std::size_t max_steps) {
        const ExampleStacks::Id empty = stacks_.add({});
        reach({{empty, empty},
               bases_.intern(std::array{site_.state.index}),
               site_.reductions[0] ? first_reduces : second_reduces},
              {});
        while (!queue_.empty() && steps() < max_steps) {
            const auto [total, missing, id] = queue_.top();
            queue_.pop();
            if (total - missing != arrivals_[id].cost) continue;
            const auto key = configurations_[id];
            current_ = {{key[0], key[1]}, key[2], Phase{key[3]}};
            current_id_ = id;
            if (current_.phase == after_token && key[0] == key[1] && stacks_[key[0]].size() == 1)
                return {traces(), false, steps()};
            expand();
        }
        return {std::nullopt, queue_.empty() && guide_.empty(), steps()};
    }

private:
    std::size_t steps() const { return steps_ + stacks_.steps() - earlier_steps_; }
    StateId core(std::uint32_t state) const { return graph_.core_of(StateId(state)); }

    // A stack is empty only at the start, when the base is the conflict's state.
    StateId top(unsigned side) const {
        const auto stack = stacks_[current_.stacks[side]];
        return stack.empty() ? core(site_.state.index) : StateId(stack.back());
    }

    ExampleStacks::Id with_top(unsigned side, std::size_t popped, std::uint32_t state) {
        const auto stack = stacks_[current_.stacks[side]];
        buffer_.assign(stack.begin(), stack.end() - static_cast<std::ptrdiff_t>(popped));
        buffer_.push_back(state);
        return stacks_.add(buffer_);
    }

    void reach(const Configuration& next, Arrival arrival) {
        ++steps_;
        const Cost step_cost = arrival.step.kind == Trace::Step::Kind::shift ? symbol_cost
                               : arrival.sides == both_sides                 ? 2
                                                                             : 1;
        arrival.from = current_id_;
        if (!arrivals_.empty()) arrival.cost = arrivals_[current_id_].cost + step_cost;
        const std::uint32_t id = configurations_.intern(
            std::array<std::uint32_t, 4>{next.stacks[0], next.stacks[1], next.base, next.phase});
        if (id < arrivals_.size() && arrivals_[id].cost <= arrival.cost) return;
        (id < arrivals_.size() ? arrivals_[id] : arrivals_.emplace_back()) = arrival;
        const Cost missing = estimate(next);
        queue_.emplace(arrival.cost + missing, missing, id);
    }

    // A lower bound on the cost that is still to come. The sides share their symbols, so the larger
    // number of those counts. Each makes its own reductions, so those add up.
    Cost estimate(const Configuration& next) {
        Cost first = stacks_.missing(next.stacks[0]);
        const Cost second = stacks_.missing(next.stacks[1]);
        if (next.phase != after_token && !site_.reductions[0]) {
            const auto stack = stacks_[next.stacks[0]];
            buffer_.assign(stack.begin(), stack.end());
            buffer_.push_back(
                graph_.automaton[core(site_.state.index)].on(site_.terminal)->target.index);
            first = symbol_cost + stacks_.missing(stacks_.add(buffer_));
        }
        const Cost symbols = std::max(
            {first / symbol_cost, second / symbol_cost, Cost{next.phase == after_token ? 0U : 1U}});
        return symbols * symbol_cost + first % symbol_cost + second % symbol_cost;
    }

    void expand() {
        needs_prefix_ = false;
        if (current_.phase < before_token) {
            const unsigned side = current_.phase;
            reduce(1U << side, *site_.reductions[side], Phase{side + 1});
        } else if (top(0).index != stacks_.accepted() && top(1).index != stacks_.accepted()) {
            const bool must_shift = current_.phase == before_token && !site_.reductions[0];
            // Once the stacks are equal, nothing is gained by letting them differ again.
            const bool have_met = current_.stacks[0] == current_.stacks[1];
            if (!must_shift) reduce_all(have_met ? both_sides : 1);
            if (must_shift || !have_met) reduce_all(2);
            shift_all();
        }
        if (needs_prefix_) lengthen_prefix();
    }

    void reduce_all(unsigned sides) {
        const StateId state = top(sides == 2 ? 1 : 0);
        const auto& rules = graph_.automaton[state].reductions;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            if (current_.phase == after_token ||
                has_bit(graph_.lookaheads.of(state, i), site_.terminal.index)) {
                reduce(sides, rules[i], current_.phase);
            }
        }
    }

    void reduce(unsigned sides, RuleId id, Phase phase) {
        const Rule& rule = graph_.grammar.rules[id];
        const unsigned side = sides == 2 ? 1 : 0;
        const auto stack = stacks_[current_.stacks[side]];
        const auto land = [&](std::uint32_t state, std::uint32_t base) {
            Configuration next{current_.stacks, base, phase};
            next.stacks[side] = with_top(side, rule.rhs.size(), state);
            if (sides == both_sides) next.stacks[1] = next.stacks[0];
            reach(next, {.sides = sides, .step = Trace::Step::reduce(id)});
        };
        if (rule.rhs.size() > stack.size()) {
            needs_prefix_ = true;
        } else if (rule.rhs.size() < stack.size()) {
            const StateId below(stack[stack.size() - rule.rhs.size() - 1]);
            land(graph_.automaton[below].on(rule.lhs)->target.index, current_.base);
        } else {
            for (const auto& [state, base] : split_base(rule.lhs)) land(state, base);
        }
    }

    // A reduction that empties a stack takes its goto from the base, whose states may disagree.
    // Returns the parts of the base, by the state that each goes to on `symbol`.
    const std::map<std::uint32_t, std::uint32_t>& split_base(NonterminalId symbol) {
        const auto [known, is_new] = splits_.try_emplace({current_.base, symbol});
        if (!is_new) return known->second;
        std::map<std::uint32_t, ExampleStacks::States> parts;
        for (const std::uint32_t state : bases_[current_.base]) {
            const Transition* go_to = graph_.automaton[core(state)].on(symbol);
            parts[go_to != nullptr ? go_to->target.index : stacks_.accepted()].push_back(state);
            ++steps_;
        }
        for (const auto& [target, part] : parts) known->second[target] = bases_.intern(part);
        return known->second;
    }

    void shift_all() {
        const LrState& first = graph_.automaton[top(0)];
        const LrState& second = graph_.automaton[top(1)];
        const auto shift = [&](SymbolId symbol) {
            const Transition* one = first.on(symbol);
            const Transition* other = second.on(symbol);
            if (one == nullptr || other == nullptr) return;
            reach({{with_top(0, 0, one->target.index), with_top(1, 0, other->target.index)},
                   current_.base,
                   after_token},
                  {.sides = both_sides, .step = Trace::Step::shift(symbol)});
        };
        if (current_.phase == before_token) return shift(site_.terminal);
        const auto& fewer =
            (first.transitions.size() < second.transitions.size() ? first : second).transitions;
        steps_ += fewer.size() / 4;
        for (const Transition& transition : fewer) shift(transition.symbol);
    }

    // Prepends a symbol: each state of the base in turn moves to the bottom of both stacks, and
    // its predecessors become the base.
    void lengthen_prefix() {
        const auto base = bases_[current_.base];
        for (const std::uint32_t state : ExampleStacks::States(base.begin(), base.end())) {
            if (!guide_.empty() && !guide_.contains(core(state))) continue;
            Configuration next = current_;
            const auto [known, is_new] = bases_under_.try_emplace(state);
            if (is_new) {
                buffer_.clear();
                for (const StateId below : graph_.of_tables.states[StateId(state)].predecessors)
                    buffer_.push_back(below.index);
                known->second = bases_.intern(buffer_);
            }
            next.base = known->second;
            for (ExampleStacks::Id& id : next.stacks) {
                buffer_.assign(1, core(state).index);
                buffer_.insert(buffer_.end(), stacks_[id].begin(), stacks_[id].end());
                id = stacks_.add(buffer_);
            }
            reach(next, {.step = Trace::Step::shift(graph_.symbol_before(core(state)))});
        }
    }

    std::array<Trace, 2> traces() const {
        std::array<Trace, 2> traces;
        for (unsigned side = 0; side < 2; ++side) {
            for (std::uint32_t id = current_id_; id != 0; id = arrivals_[id].from) {
                const Arrival& arrival = arrivals_[id];
                if (arrival.sides == under_both) traces[side].prefix.push_back(arrival.step.symbol);
                if ((arrival.sides >> side & 1) != 0) traces[side].steps.push_back(arrival.step);
            }
            std::ranges::reverse(traces[side].steps);
        }
        return traces;
    }

    const SearchGraph& graph_;
    const ConflictSite& site_;
    std::set<StateId> guide_;
    ExampleStacks& stacks_;
    std::size_t earlier_steps_;
    Interner bases_, configurations_;
    std::vector<Arrival> arrivals_;  // by configuration
    std::map<std::pair<std::uint32_t, NonterminalId>, std::map<std::uint32_t, std::uint32_t>>
        splits_;
    std::map<std::uint32_t, std::uint32_t> bases_under_;
    using Entry = std::tuple<Cost, Cost, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::size_t steps_ = 0;

    Configuration current_{};
    std::uint32_t current_id_ = 0;
    bool needs_prefix_ = false;
    ExampleStacks::States buffer_;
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
    if (states.size() == 1 && !graph_.symbol_before(first).is_terminal()) return 0;
    constexpr Cost impossible = unreachable * symbol_cost;
    return ending_.find(UpperStack{graph_, states}, impossible).value_or(impossible);
}

AmbiguitySearch find_ambiguity(const SearchGraph& graph, ExampleStacks& stacks,
                               const ConflictSite& site, std::size_t max_steps,
                               std::span<const StateId> guide) {
    return PairSearch(graph, stacks, site, guide).run(max_steps);
}

}  // namespace plyx::detail
