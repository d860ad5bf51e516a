#include "runtime/forest/forest.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

bool is_of_tail(const Grammar& grammar, RuleId rule) {
    return grammar.nonterminals[grammar.rules[rule].lhs].role == Nonterminal::Role::tail;
}

}  // namespace

void Forest::clear() {
    words_.clear();
    mark_as_settled();
}

ForestId Forest::add_token(const TokenMatch& token) {
    const ForestId node = add_node(Kind::token, 3);
    words_[node.index + 1] = token.outcome;
    words_[node.index + 2] = static_cast<std::uint32_t>(token.begin);
    words_[node.index + 3] = static_cast<std::uint32_t>(token.end);
    return node;
}

ForestId Forest::add_stack_symbol(std::size_t depth) {
    const ForestId node = add_node(Kind::stack_symbol, 1);
    words_[node.index + 1] = static_cast<std::uint32_t>(depth);
    return node;
}

void Forest::pack(ForestId node, RuleId new_rule, std::span<const ForestId> children) {
    const bool is_packed = kind(node) == Kind::packed;
    const ForestId newest = is_packed ? ForestId(word(node, 1)) : node;
    const int priority = grammar_.rules[new_rule].priority;
    const int old_priority = grammar_.rules[rule(newest)].priority;
    if (priority < old_priority) return;

    std::uint32_t older = none;
    if (priority == old_priority) {
        may_be_ambiguous_ = true;
        if (is_of_tail(grammar_, new_rule)) has_ambiguous_tail_ = true;
        older = newest.index;
        if (!is_packed) {
            // Parents already hold the node's id, so its own derivation is the one that must move.
            *words_.extend(1) = none;
            older = add_node(Kind::derivation, child_count(node), rule(node)).index;
            for (std::size_t i = 1; i <= child_count(node); ++i) words_[older + i] = word(node, i);
        }
    }
    *words_.extend(1) = older;
    const ForestId added = add_derivation(new_rule, children);
    words_[node.index] = static_cast<std::uint32_t>(Kind::packed);
    words_[node.index + 1] = added.index;
}

void Forest::keep_only(ForestId node, ForestId derivation) {
    words_[node.index + 1] = derivation.index;
    words_[derivation.index - 1] = none;
}

// A tail can end in another tail, so children go before their parents.
void Forest::lift_ambiguous_tails(std::span<const ForestId> roots, StepBudget& budget) {
    if (!has_ambiguous_tail_) return;
    std::vector<bool> is_visited(id_limit());
    std::vector<ForestWalk::Visit> to_visit;
    for (const ForestId root : roots) to_visit.push_back({root});
    while (!to_visit.empty()) {
        const auto [node, is_after_children] = to_visit.back();
        to_visit.pop_back();
        if (is_after_children) lift_tails_into(node, budget);
        if (is_leaf(node) || is_visited[node.index]) continue;
        is_visited[node.index] = true;
        to_visit.push_back({node, /*is_after_children=*/true});
        for (const ForestId id : derivations(node)) {
            for (std::size_t i = 0; i < child_count(id); ++i) to_visit.push_back({child(id, i)});
        }
    }
}

void Forest::lift_tails_into(ForestId node, StepBudget& budget) {
    for (const ForestId derivation : derivations(node)) {
        const std::size_t count = child_count(derivation);
        if (count == 0 || !is_ambiguous(child(derivation, count - 1))) continue;
        std::vector<ForestId> tails = derivations(child(derivation, count - 1));
        if (!is_of_tail(grammar_, rule(tails[0]))) continue;
        budget.spend(tails.size());
        std::ranges::stable_sort(tails, {}, [&](ForestId id) { return rule(id); });

        const RuleId own_rule = rule(derivation);
        std::vector<ForestId> children;
        for (std::size_t i = 0; i < count; ++i) children.push_back(child(derivation, i));
        words_[derivation.index + count] = tails[0].index;
        for (const ForestId tail : std::span(tails).subspan(1)) {
            children.back() = tail;
            pack(node, own_rule, children);
        }
    }
}

std::vector<ForestId> Forest::derivations(ForestId node) const {
    if (kind(node) == Kind::derivation) return {node};
    std::vector<ForestId> all;
    for (std::uint32_t id = word(node, 1); id != none; id = words_[id - 1]) all.emplace_back(id);
    std::ranges::reverse(all);
    return all;
}

ForestId Forest::first_of_packed(ForestId node) const {
    if (!is_ambiguous(node)) return ForestId(word(node, 1));
    return std::ranges::min(derivations(node), {}, [&](ForestId id) { return rule(id); });
}

ForestWalk::ForestWalk(const Forest& forest, std::span<const ForestId> roots) : forest_(forest) {
    for (std::size_t i = roots.size(); i-- > 0;) to_visit_.push_back({roots[i]});
}

std::optional<ForestWalk::Visit> ForestWalk::next() {
    if (to_visit_.empty()) return std::nullopt;
    const Visit visit = to_visit_.back();
    to_visit_.pop_back();
    if (!visit.is_after_children && !forest_.is_leaf(visit.node)) {
        to_visit_.push_back({visit.node, /*is_after_children=*/true});
        const ForestId derivation = forest_.first_derivation(visit.node);
        for (std::size_t i = forest_.child_count(derivation); i-- > 0;) {
            to_visit_.push_back({forest_.child(derivation, i)});
        }
    }
    return visit;
}

}  // namespace plyx::detail
