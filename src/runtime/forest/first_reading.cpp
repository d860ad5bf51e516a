#include "runtime/forest/first_reading.hpp"

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace plyx::detail {
namespace {

// A node, and the lowest level of operator that it may use.
struct BoundedNode {
    ForestId node;
    std::uint32_t bound = 0;

    std::uint64_t key() const { return std::uint64_t{bound} << 32 | node.index; }
};

// What is left to read of one tree's decisions and nodes. The next one is at the back.
struct DecisionOrNode {
    std::optional<std::uint32_t> choice;
    BoundedNode subtree = {};
};
using Unread = std::vector<DecisionOrNode>;

// A tree can be as deep as its text is long, so nothing here recurses. Where the best derivation of
// a node depends on one that is not known yet, the work on it pauses, and that one is found first.
class FirstReading {
public:
    FirstReading(const Grammar& grammar, Forest& forest, StepBudget& budget)
        : grammar_(grammar), forest_(forest), budget_(budget) {}

    void keep_under(ForestId root) {
        for (std::vector<BoundedNode> to_visit{{root}}; !to_visit.empty();) {
            const BoundedNode next = to_visit.back();
            to_visit.pop_back();
            if (forest_.is_leaf(next.node)) continue;
            if (forest_.is_ambiguous(next.node)) {
                settle(next);
                forest_.keep_only(next.node, *best_derivation(next));
            }
            const ForestId derivation = forest_.first_derivation(next.node);
            for (std::size_t i = 0; i < forest_.child_count(derivation); ++i)
                to_visit.push_back(child_of(derivation, next.bound, i));
        }
    }

private:
    struct Verdict {
        ForestId derivation;
        bool is_allowed = false;  // false if every derivation breaks a precedence bound
    };

    // The search for the best derivation of one node.
    struct Search {
        BoundedNode subject;
        std::vector<ForestId> untried;
        std::optional<Verdict> best = {};
        Unread of_best = {}, of_rival = {};  // not empty while a comparison is paused
    };

    BoundedNode child_of(ForestId derivation, std::uint32_t bound, std::size_t index) const {
        const Rule& rule = grammar_.rules[forest_.rule(derivation)];
        const ForestId child = forest_.child(derivation, index);
        if (index == 0 && rule.local_precedence.level != 0) return {child, bound};
        return {child, index + 1 == rule.rhs.size() ? rule.local_precedence.right_bound : 0};
    }

    // Gives nothing if the node must be settled first.
    std::optional<ForestId> best_derivation(BoundedNode subject) const {
        if (!forest_.is_ambiguous(subject.node)) return forest_.first_derivation(subject.node);
        const auto known = verdicts_.find(subject.key());
        return known == verdicts_.end() ? std::nullopt : std::optional(known->second.derivation);
    }

    void settle(BoundedNode subject) {
        if (!verdicts_.contains(subject.key())) start_search(subject);
        while (!searches_.empty()) {
            Search& search = searches_.back();
            if (search.untried.empty()) {
                verdicts_[search.subject.key()] = *search.best;
                searches_.pop_back();
            } else if (try_next_derivation(search)) {
                search.untried.pop_back();
            } else {
                start_search(missing_);
            }
        }
    }

    void start_search(BoundedNode subject) {
        searches_.push_back({subject, forest_.derivations(subject.node)});
    }

    // Returns false if it must pause for the node `missing_`.
    bool try_next_derivation(Search& search) {
        const std::uint32_t bound = search.subject.bound;
        const ForestId rival = search.untried.back();
        const std::optional<bool> allowed = is_allowed(rival, bound);
        if (!allowed) return false;
        if (!search.best || *allowed != search.best->is_allowed) {
            if (!search.best || *allowed) search.best = {rival, *allowed};
            return true;
        }
        if (search.of_best.empty()) {
            unfold(search.best->derivation, bound, search.of_best);
            unfold(rival, bound, search.of_rival);
        }
        const std::optional<bool> wins = is_less(search.of_rival, search.of_best);
        if (!wins) return false;
        if (*wins) search.best->derivation = rival;
        search.of_best.clear();
        search.of_rival.clear();
        return true;
    }

    // Whether the derivation and its operands keep to their bounds. Gives nothing if it must pause.
    std::optional<bool> is_allowed(ForestId derivation, std::uint32_t bound) {
        const std::uint32_t level = grammar_.rules[forest_.rule(derivation)].local_precedence.level;
        if (level != 0 && level < bound) return false;
        for (std::size_t i = 0; i < forest_.child_count(derivation); ++i) {
            const BoundedNode child = child_of(derivation, bound, i);
            const bool is_operand = child.bound != 0 || (i == 0 && level != 0);
            if (!is_operand || forest_.is_leaf(child.node)) continue;
            const auto known = verdicts_.find(child.key());
            if (known == verdicts_.end()) {
                missing_ = child;
                return std::nullopt;
            }
            if (!known->second.is_allowed) return false;
        }
        return true;
    }

    // Compares two trees by their decisions. Gives nothing if it must pause.
    std::optional<bool> is_less(Unread& one, Unread& other) {
        const auto can_unfold = [&](const DecisionOrNode& next) {
            return !next.choice && !forest_.is_leaf(next.subtree.node);
        };
        while (!one.empty() && !other.empty()) {
            const DecisionOrNode own = one.back();
            const DecisionOrNode others = other.back();
            const bool are_nodes = !own.choice && !others.choice;
            const bool are_same = are_nodes && own.subtree.key() == others.subtree.key();
            if (!are_same && (can_unfold(own) || can_unfold(others))) {
                // The newer node may hold the older one, which can then be skipped on both sides.
                const bool takes_own = !can_unfold(others) ||
                                       (can_unfold(own) && own.subtree.node > others.subtree.node);
                if (!unfold_next(takes_own ? one : other)) return std::nullopt;
            } else if (own.choice != others.choice) {
                return own.choice < others.choice;
            } else {
                one.pop_back();
                other.pop_back();
            }
        }
        return one.size() < other.size();
    }

    // Replaces the next node with its best derivation. Returns false if it must pause.
    bool unfold_next(Unread& unread) {
        const BoundedNode next = unread.back().subtree;
        const std::optional<ForestId> derivation = best_derivation(next);
        if (!derivation) {
            missing_ = next;
            return false;
        }
        budget_.spend(1);
        unread.pop_back();
        unfold(*derivation, next.bound, unread);
        return true;
    }

    void unfold(ForestId derivation, std::uint32_t bound, Unread& unread) const {
        const Rule& rule = grammar_.rules[forest_.rule(derivation)];
        auto decision = rule.decisions.rbegin();
        for (std::size_t position = rule.rhs.size();; --position) {
            for (; decision != rule.decisions.rend() && decision->position == position; ++decision)
                unread.push_back({decision->choice});
            if (position == 0) return;
            unread.push_back({std::nullopt, child_of(derivation, bound, position - 1)});
        }
    }

    const Grammar& grammar_;
    Forest& forest_;
    StepBudget& budget_;
    std::unordered_map<std::uint64_t, Verdict> verdicts_;  // by `BoundedNode::key`
    std::vector<Search> searches_;                         // each waits for the next
    BoundedNode missing_;
};

}  // namespace

void keep_first_readings(const Grammar& grammar, Forest& forest, std::span<const ForestId> roots,
                         StepBudget& budget) {
    if (!forest.may_be_ambiguous()) return;
    FirstReading first(grammar, forest, budget);
    for (const ForestId root : roots) first.keep_under(root);
    forest.mark_as_settled();
}

}  // namespace plyx::detail
