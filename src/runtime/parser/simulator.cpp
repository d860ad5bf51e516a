#include "runtime/parser/simulator.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/parser/driver.hpp"

namespace plyx::detail {
namespace {

// A run of reductions that pops this many symbols leaves a shortcut at each multiple of this depth.
constexpr std::size_t shortcut_spacing = 32;
// Conflicts among empty rules can order their symbols in exponentially many ways.
constexpr std::size_t max_empty_branches = 10'000;

// Hidden left recursion pushes empty symbols without end. Once a state has come twice, going on
// can shift nothing that the shorter stack could not.
bool repeats_a_state(const std::vector<StateId>& states) {
    return std::set(states.begin(), states.end()).size() != states.size();
}

}  // namespace

Simulator::Simulator(const Driver& driver)
    : driver_(driver), grammar_(driver.program().grammar), tables_(driver.program().tables) {}

Simulator::Stack Simulator::start() {
    if (!nodes_.empty()) {
        nodes_.clear();
        numbers_ = {};
        forks_.clear();
    }
    depth_ = driver_.shifted_depth();
    return Stack(depth_);
}

Simulator::Stack Simulator::add(Node added) {
    nodes_.push_back(added);
    return Stack(depth_ + nodes_.size());
}

Simulator::Stack Simulator::push(Stack below, StateId state) {
    if (below.index < depth_ && driver_.shifted_state(below.index + 1) == state) {
        return Stack(below.index + 1);
    }
    const auto [known, is_new] =
        numbers_.try_emplace(std::uint64_t{below.index} << 32 | state.index);
    if (is_new) known->second = add({below, state, depth(below) + 1});
    return known->second;
}

Simulator::Stack Simulator::fork(std::vector<Stack> stacks) {
    // The shallowest stacks have the fewest rules to finish, so they are the ones that stay.
    std::ranges::sort(stacks, {}, [&](Stack stack) { return std::pair(depth(stack), stack); });
    stacks.erase(std::unique(stacks.begin(), stacks.end()), stacks.end());
    if (stacks.size() == 1) return stacks.front();
    stacks.resize(std::min(stacks.size(), max_forks));
    const auto [known, is_new] = forks_.try_emplace(std::move(stacks));
    if (is_new) known->second = add({.forks = &known->first});
    return known->second;
}

std::span<const Simulator::Stack> Simulator::plain_stacks(const Stack& stack) const {
    if (is_parsers(stack) || node(stack).forks == nullptr) return {&stack, 1};
    return *node(stack).forks;
}

Simulator::Stack Simulator::below(Stack stack) const {
    return is_parsers(stack) ? Stack(stack.index - 1) : node(stack).below;
}

StateId Simulator::top(Stack stack) const {
    return is_parsers(stack) ? driver_.shifted_state(stack.index) : node(stack).state;
}

StateId Simulator::top(const Branch& branch) const {
    return branch.pushed.empty() ? top(branch.below) : branch.pushed.back();
}

void Simulator::reduce(Branch& branch, RuleId rule) const {
    for (std::size_t left = grammar_.rules[rule].rhs.size(); left > 0; --left) {
        if (branch.pushed.empty()) {
            branch.below = below(branch.below);
        } else {
            branch.pushed.pop_back();
        }
    }
    branch.pushed.push_back(tables_.go_to(top(branch), grammar_.rules[rule].lhs));
}

// Reduces `branch_` for as long as that is its only move, and returns the move that comes next.
template <class OnState>
Move Simulator::reduce_all(Lookahead next, OnState on_state) {
    Level deepest{};
    for (;;) {
        const StateId state = top(branch_);
        on_state(state);
        Move move = tables_.move(state, next);
        if (move.kind() == Move::Kind::reduce && avoids(move.rule())) move = {};
        if (move.kind() != Move::Kind::reduce) {
            for (const auto& [key, fingerprint] : new_shortcuts_)
                shortcuts_[key] = {fingerprint, deepest};
            new_shortcuts_.clear();
            return move;
        }
        const std::size_t before = branch_.below.index;
        reduce(branch_, move.rule());
        const std::size_t depth = branch_.below.index;
        if (depth + shortcut_spacing > depth_ || branch_.pushed.size() != 1) continue;
        if (depth / shortcut_spacing != before / shortcut_spacing) take_shortcut(next);
        deepest = {branch_.below.index, branch_.pushed.front()};
    }
}

void Simulator::take_shortcut(Lookahead next) {
    const std::optional<Fingerprint> fingerprint = fingerprint_above(branch_.below.index);
    if (!fingerprint) return;
    const ShortcutKey key{branch_.below.index, branch_.pushed.front(), next, failing_};
    new_shortcuts_.emplace_back(key, *fingerprint);
    const auto known = shortcuts_.find(key);
    if (known == shortcuts_.end() || known->second.fingerprint != *fingerprint) return;
    branch_.below = Stack(known->second.target.depth);
    branch_.pushed.front() = known->second.target.state;
}

std::optional<Simulator::Fingerprint> Simulator::fingerprint_above(std::size_t depth) const {
    if (driver_.context().tokens_overlap) return std::nullopt;
    for (std::size_t index = depth + 1; index <= depth + shortcut_spacing; ++index) {
        const Slot& slot = driver_.shifted_slot(index);
        if (slot.begin != slot.end) return Fingerprint{index, {slot.begin, slot.end}};
    }
    return std::nullopt;
}

// Follows each way to shift the terminal: stack by stack, and the fewest reductions first.
// `on_shift` gets the target state, with the stack in `branch_`, and returns true to stop. This
// function returns true if it was stopped.
template <class OnState, class OnShift>
bool Simulator::run(Stack stack, Lookahead lookahead, FailingRules failing, OnState on_state,
                    OnShift on_shift) {
    failing_ = failing;
    const std::span<const Stack> stacks = plain_stacks(stack);
    std::vector<Branch> forked;
    std::set<std::pair<Stack, std::vector<StateId>>> seen;
    std::size_t empty_branches = 0;
    for (std::size_t next_stack = 0, next_fork = 0;;) {
        if (next_fork < forked.size()) {
            branch_ = std::move(forked[next_fork++]);
        } else if (next_stack < stacks.size()) {
            branch_.below = stacks[next_stack++];
            branch_.pushed.clear();
        } else {
            return false;
        }
        const Move move = reduce_all(lookahead, on_state);
        if (move.kind() == Move::Kind::shift && on_shift(move.state())) return true;
        if (move.kind() != Move::Kind::fork) continue;

        const TableConflict& conflict = tables_.conflicts[move.index()];
        if (conflict.shift && on_shift(*conflict.shift)) return true;
        if (!seen.emplace(branch_.below, branch_.pushed).second) continue;
        const bool has_empty = branch_.pushed.size() > 1;
        if (has_empty && (repeats_a_state(branch_.pushed) || ++empty_branches > max_empty_branches))
            continue;
        for (const RuleId rule : conflict.reductions) {
            if (!avoids(rule)) reduce(forked.emplace_back(branch_), rule);
        }
    }
}

bool Simulator::can_shift(Stack stack, Lookahead next) {
    return run(
        stack, next, FailingRules::followed, [](StateId) {}, [](StateId) { return true; });
}

std::optional<Simulator::Stack> Simulator::shift(Stack stack, Lookahead next) {
    shifted_.clear();
    const auto keep = [&](StateId target) {
        if (driver_.program().leads_only_to_failure(target)) return false;
        Stack reduced = branch_.below;
        for (const StateId state : branch_.pushed) reduced = push(reduced, state);
        shifted_.push_back(push(reduced, target));
        return shifted_.size() == 4 * max_forks;
    };
    run(
        stack, next, FailingRules::avoided, [](StateId) {}, keep);
    if (shifted_.empty()) return std::nullopt;
    return shifted_.size() == 1 ? shifted_.front() : fork(shifted_);
}

// A Bison grammar may name the end token in its rules, so it can take several to be accepted.
bool Simulator::accepts(Stack stack) {
    const auto is_accepted = [&](Stack plain) {
        return driver_.program().entering(top(plain)) == code::accept;
    };
    for (std::size_t count = 0; count < max_end_tokens; ++count) {
        const std::optional<Stack> ended = shift(stack, end_terminal);
        if (!ended) return false;
        stack = *ended;
        if (std::ranges::any_of(plain_stacks(stack), is_accepted)) return true;
    }
    return false;
}

bool Simulator::passes_through(Stack stack, Lookahead next,
                               const std::function<bool(StateId)>& test) {
    bool has_passed = false;
    run(
        stack, next, FailingRules::followed,
        [&](StateId state) { has_passed = has_passed || test(state); },
        [&](StateId) { return has_passed; });
    return has_passed;
}

std::size_t Simulator::depth(Stack stack) const {
    const Stack plain = plain_stacks(stack).front();
    return is_parsers(plain) ? plain.index : node(plain).depth;
}

std::optional<Simulator::Stack> Simulator::without_top(Stack stack) const {
    const Stack plain = plain_stacks(stack).front();
    return plain.index == 0 ? std::nullopt : std::optional(below(plain));
}

std::vector<StateId> Simulator::states(Stack stack) const {
    Stack plain = plain_stacks(stack).front();
    std::vector<StateId> all{top(plain)};
    while (plain.index != 0) all.push_back(top(plain = below(plain)));
    std::ranges::reverse(all);
    return all;
}

}  // namespace plyx::detail
