// Two LR(0) parsers start at the conflict with its two moves. They shift the same symbols and
// reduce as each likes, until both hold one and the same nonterminal. What lies under their stacks
// is decided only when a reduction needs it. The paper's parsers hold items; these hold states, so
// that one configuration stands for all choices of rules. The order is A*, by the sentence's length
// and then by the number of reductions.
#include "explain/ambiguity.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <set>

namespace plyx::detail {
namespace {

// The first two are the sides that have yet to make the conflict's reduction.
enum Phase : std::uint32_t { first_reduces, second_reduces, before_token, after_token };

struct Configuration {
    std::array<ExampleStacks::Id, 2> stacks;
    std::uint32_t floor;  // the set of the tables' states that can lie under both stacks
    Phase phase;
};

constexpr unsigned both_sides = 3;
constexpr unsigned under_both = 0;

// How a configuration was reached.
struct Arrival {
    std::uint32_t from = 0;
    Cost cost = 0;
    unsigned sides = under_both;  // a bit for each; with none, the symbol joins the prefix
    Play::Step step;
};

class PairSearch {
public:
    PairSearch(const Atlas& atlas, ExampleStacks& stacks, const ConflictSite& site,
               std::span<const StateId> guide)
        : atlas_(atlas),
          site_(site),
          guide_(guide.begin(), guide.end()),
          stacks_(stacks),
          earlier_steps_(stacks.steps()) {}

    AmbiguitySearch run(std::size_t max_steps) {
        const ExampleStacks::Id empty = stacks_.add({});
        reach({{empty, empty},
               floors_.intern(std::array{site_.state.index}),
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
                return {plays(), false, steps()};
            expand();
        }
        return {std::nullopt, queue_.empty() && guide_.empty(), steps()};
    }

private:
    std::size_t steps() const { return steps_ + stacks_.steps() - earlier_steps_; }
    StateId core(std::uint32_t state) const { return atlas_.core_of(StateId(state)); }

    // A stack is empty only at the start, when the floor is the conflict's state.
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
        const Cost step_cost = arrival.step.kind == Play::Step::Kind::shift ? symbol_cost
                               : arrival.sides == both_sides                ? 2
                                                                            : 1;
        arrival.from = current_id_;
        if (!arrivals_.empty()) arrival.cost = arrivals_[current_id_].cost + step_cost;
        const std::uint32_t id = configurations_.intern(
            std::array<std::uint32_t, 4>{next.stacks[0], next.stacks[1], next.floor, next.phase});
        if (id < arrivals_.size() && arrivals_[id].cost <= arrival.cost) return;
        (id < arrivals_.size() ? arrivals_[id] : arrivals_.emplace_back()) = arrival;
        const Cost missing = estimate(next);
        queue_.emplace(arrival.cost + missing, missing, id);
    }

    // The sides share the symbols that are still to come, and each makes its own reductions.
    Cost estimate(const Configuration& next) {
        Cost first = stacks_.missing(next.stacks[0]);
        const Cost second = stacks_.missing(next.stacks[1]);
        if (next.phase != after_token && !site_.reductions[0]) {
            const auto stack = stacks_[next.stacks[0]];
            buffer_.assign(stack.begin(), stack.end());
            buffer_.push_back(
                atlas_.automaton[core(site_.state.index)].on(site_.terminal)->target.index);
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
            // Stacks that have met stay together.
            const bool have_met = current_.stacks[0] == current_.stacks[1];
            if (!must_shift) reduce_all(have_met ? both_sides : 1);
            if (must_shift || !have_met) reduce_all(2);
            shift_all();
        }
        if (needs_prefix_) lengthen_prefix();
    }

    void reduce_all(unsigned sides) {
        const StateId state = top(sides == 2 ? 1 : 0);
        const auto& rules = atlas_.automaton[state].reductions;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            if (current_.phase == after_token ||
                has_bit(atlas_.lookaheads.of(state, i), site_.terminal.index)) {
                reduce(sides, rules[i], current_.phase);
            }
        }
    }

    void reduce(unsigned sides, RuleId id, Phase phase) {
        const Rule& rule = atlas_.grammar.rules[id];
        const unsigned side = sides == 2 ? 1 : 0;
        const auto stack = stacks_[current_.stacks[side]];
        const auto land = [&](std::uint32_t state, std::uint32_t floor) {
            Configuration next{current_.stacks, floor, phase};
            next.stacks[side] = with_top(side, rule.rhs.size(), state);
            if (sides == both_sides) next.stacks[1] = next.stacks[0];
            reach(next, {.sides = sides, .step = Play::Step::reduce(id)});
        };
        if (rule.rhs.size() > stack.size()) {
            needs_prefix_ = true;
        } else if (rule.rhs.size() < stack.size()) {
            const StateId below(stack[stack.size() - rule.rhs.size() - 1]);
            land(atlas_.automaton[below].on(rule.lhs)->target.index, current_.floor);
        } else {
            for (const auto& [state, floor] : split_floor(rule.lhs)) land(state, floor);
        }
    }

    // The parts of the floor, by the state to which each goes on `symbol`.
    const std::map<std::uint32_t, std::uint32_t>& split_floor(NonterminalId symbol) {
        const auto [known, is_new] = splits_.try_emplace({current_.floor, symbol});
        if (!is_new) return known->second;
        std::map<std::uint32_t, ExampleStacks::States> parts;
        for (const std::uint32_t state : floors_[current_.floor]) {
            const Transition* go_to = atlas_.automaton[core(state)].on(symbol);
            parts[go_to != nullptr ? go_to->target.index : stacks_.accepted()].push_back(state);
            ++steps_;
        }
        for (const auto& [target, part] : parts) known->second[target] = floors_.intern(part);
        return known->second;
    }

    void shift_all() {
        const LrState& first = atlas_.automaton[top(0)];
        const LrState& second = atlas_.automaton[top(1)];
        const auto shift = [&](SymbolId symbol) {
            const Transition* one = first.on(symbol);
            const Transition* other = second.on(symbol);
            if (one == nullptr || other == nullptr) return;
            reach({{with_top(0, 0, one->target.index), with_top(1, 0, other->target.index)},
                   current_.floor,
                   after_token},
                  {.sides = both_sides, .step = Play::Step::shift(symbol)});
        };
        if (current_.phase == before_token) return shift(site_.terminal);
        const auto& fewer =
            (first.transitions.size() < second.transitions.size() ? first : second).transitions;
        steps_ += fewer.size() / 4;
        for (const Transition& transition : fewer) shift(transition.symbol);
    }

    void lengthen_prefix() {
        const auto floor = floors_[current_.floor];
        for (const std::uint32_t state : ExampleStacks::States(floor.begin(), floor.end())) {
            if (!guide_.empty() && !guide_.contains(core(state))) continue;
            Configuration next = current_;
            const auto [known, is_new] = floors_under_.try_emplace(state);
            if (is_new) {
                buffer_.clear();
                for (const StateId below : atlas_.of_tables.states[StateId(state)].predecessors)
                    buffer_.push_back(below.index);
                known->second = floors_.intern(buffer_);
            }
            next.floor = known->second;
            for (ExampleStacks::Id& id : next.stacks) {
                buffer_.assign(1, core(state).index);
                buffer_.insert(buffer_.end(), stacks_[id].begin(), stacks_[id].end());
                id = stacks_.add(buffer_);
            }
            reach(next, {.step = Play::Step::shift(atlas_.symbol_before(core(state)))});
        }
    }

    std::array<Play, 2> plays() const {
        std::array<Play, 2> plays;
        for (unsigned side = 0; side < 2; ++side) {
            for (std::uint32_t id = current_id_; id != 0; id = arrivals_[id].from) {
                const Arrival& arrival = arrivals_[id];
                if (arrival.sides == under_both) plays[side].prefix.push_back(arrival.step.symbol);
                if ((arrival.sides >> side & 1) != 0) plays[side].steps.push_back(arrival.step);
            }
            std::ranges::reverse(plays[side].steps);
        }
        return plays;
    }

    const Atlas& atlas_;
    const ConflictSite& site_;
    std::set<StateId> guide_;
    ExampleStacks& stacks_;
    std::size_t earlier_steps_;
    Interner floors_, configurations_;
    std::vector<Arrival> arrivals_;  // by configuration
    std::map<std::pair<std::uint32_t, NonterminalId>, std::map<std::uint32_t, std::uint32_t>>
        splits_;
    std::map<std::uint32_t, std::uint32_t> floors_under_;
    using Entry = std::tuple<Cost, Cost, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::size_t steps_ = 0;

    Configuration current_{};
    std::uint32_t current_id_ = 0;
    bool needs_prefix_ = false;
    ExampleStacks::States buffer_;
};

}  // namespace

AmbiguitySearch find_ambiguity(const Atlas& atlas, ExampleStacks& stacks, const ConflictSite& site,
                               std::size_t max_steps, std::span<const StateId> guide) {
    return PairSearch(atlas, stacks, site, guide).run(max_steps);
}

}  // namespace plyx::detail
