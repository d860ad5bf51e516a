#include "glr/grafter.hpp"

#include <algorithm>
#include <stdexcept>

#include "text/compose.hpp"
#include "tree/tree_rule.hpp"

namespace plyx::detail {

Grafter::Grafter(Driver& driver, TreeBuilder& tree, Forest& forest, StepBudget& budget)
    : driver_(driver), program_(driver.program()), tree_(tree), forest_(forest), budget_(budget) {}

void Grafter::graft(const GraphStack::Path& path, StateId state) {
    values_.assign(forest_.size(), {});
    items_.truncate(0);
    for (const auto& entry : path.entries) build(entry.symbol);

    driver_.slots().pop_from(driver_.slots().at(path.base_top + 1));
    for (const auto& entry : path.entries) {
        const Value& value = values_[entry.symbol];
        NodeData node = value.node;
        if (value.links != 0) {
            ForestId shortest = entry.symbol;
            while (values_[shortest].shorter != no_list) shortest = values_[shortest].shorter;
            // A list that was on the stack grows in place, or a long one would take quadratic time.
            const bool stays = values_[shortest].is_slot;
            const NodeData& start = values_[shortest].node;
            if (stays) tree_.pending().truncate(start.first_child + start.child_count);
            node.first_child = stays ? start.first_child : tree_.pending().size();
            append_items(value, stays ? shortest : no_list, tree_.pending());
            node.child_count = tree_.pending().size() - node.first_child;
        }
        push(node).below = program_.mark_of(std::exchange(state, entry.state));
    }
}

void Grafter::build(ForestId root) {
    for (waiting_.assign(1, root); !waiting_.empty();) {
        const ForestId id = waiting_.back();
        const std::size_t count = waiting_.size();
        if (!values_[id].is_built) {
            forest_.for_each_packing(id, [&](const Forest::Packing& packing) {
                const auto children = forest_.children(packing);
                for (auto child = children.rbegin(); child != children.rend(); ++child) {
                    if (!values_[*child].is_built) waiting_.push_back(*child);
                }
            });
            if (waiting_.size() != count) continue;
            values_[id] = value_of(id);
            values_[id].is_built = true;
        }
        waiting_.pop_back();
    }
}

Grafter::Value Grafter::value_of(ForestId id) {
    const Forest::Node& node = forest_[id];
    if (node.kind == Forest::Node::Kind::token) return {forest_.tokens()[node.index]};
    if (node.kind == Forest::Node::Kind::slot) {
        const auto terminal_count = static_cast<std::uint32_t>(program_.grammar.terminals.size());
        // Only a rule that takes it as a list looks at its links.
        return {.node = node_of(*driver_.slots().at(node.index), terminal_count),
                .links = 1,
                .is_slot = true};
    }

    packings_.clear();
    forest_.for_each_packing(id, [&](const Forest::Packing& found) { packings_.push_back(found); });
    if (packings_.size() == 1) return derive(id, packings_[0]);
    // In the order of the rules, and then with the longer children first.
    const auto end_of = [&](ForestId child) { return values_[child].node.end; };
    std::ranges::sort(packings_, [&](const Forest::Packing& one, const Forest::Packing& other) {
        if (one.rule != other.rule) return one.rule < other.rule;
        return std::ranges::lexicographical_compare(forest_.children(one), forest_.children(other),
                                                    std::greater(), end_of, end_of);
    });
    derived_.clear();
    for (const Forest::Packing& packing : packings_) derived_.push_back(derive(id, packing));
    const Call& call = program_.semantics.calls[packings_[0].rule];
    return derived_[0].links == 0 ? merge_nodes(id, call) : merge_lists(id, call);
}

// Reduces copies of the children, on top of the stack. A list that the rule makes longer is passed
// as empty, so that only the new items come back.
Grafter::Value Grafter::derive(ForestId id, const Forest::Packing& packing) {
    const Call& call = program_.semantics.calls[packing.rule];
    const TreeRule& rule = tree_rule_of(call);
    const std::span<const ForestId> children = forest_.children(packing);
    SlotStack& stack = driver_.slots();
    NodeArray& pending = tree_.pending();
    const std::uint32_t pending_size = pending.size();

    Value value;
    for (std::size_t i = 0; i < children.size(); ++i) {
        NodeData child = values_[children[i]].node;
        // A list of one item hands its label to that.
        const bool takes_label =
            rule.labels_own_list && links(children[i]) == 1 && child.child_count == 1;
        if (rule.parts[i] == TreeRule::Part::own_list && !takes_label) {
            value.shorter = children[i];
            child.first_child = pending.size();
            child.child_count = 0;
        } else if (rule.parts[i] != TreeRule::Part::node) {
            child = unfold(children[i]);
        }
        push(child);
    }
    // An empty rule stands at the end of the symbol below it.
    if (children.empty()) push({Slot::no_value, forest_[id].end, forest_[id].end, 0, 0});
    driver_.fold(packing.rule);
    value.node = node_of(*stack.top(), rule.terminal_count);
    stack.pop_from(children.empty() ? stack.top()->plus_bytes(-stack.stride()) : stack.top());

    if (rule.extends != ListRecursion::none) {
        const NodeData* added =
            pending.data() + std::exchange(value.node.first_child, items_.size());
        std::copy_n(added, value.node.child_count, items_.extend(value.node.child_count));
        value.links = links(value.shorter) + 1;
    }
    pending.truncate(pending_size);
    return value;
}

Grafter::Value Grafter::merge_nodes(ForestId id, const Call& call) {
    alternatives_.clear();
    for (const Value& value : derived_) alternatives_.push_back(value.node);
    const NodeData ambiguity = add_ambiguity(call);
    const std::optional<std::size_t> chosen = ask_user(id, ambiguity);
    return chosen ? derived_[*chosen] : Value{ambiguity};
}

// The items in which the readings differ become one ambiguous item.
Grafter::Value Grafter::merge_lists(ForestId id, const Call& call) {
    const TreeRule& rule = tree_rule_of(call);
    ForestId common = derived_[0].shorter;
    for (const Value& list : derived_) common = common_list(common, list.shorter);

    alternatives_.clear();
    for (const Value& list : derived_) {
        differing_.truncate(0);
        append_items(list, common, differing_);
        budget_.spend(differing_.size());
        const std::span items(differing_.data(), differing_.size());
        if (rule.extends == ListRecursion::right) std::ranges::reverse(items);
        NodeData parent{call.symbol, list.node.end, list.node.end};
        if (!items.empty()) parent = {call.symbol, items.front().begin, items.back().end};
        alternatives_.push_back(
            tree_.make_node(parent, rule.collapses, items.data(), items.size()));
    }
    const NodeData ambiguity = add_ambiguity(call);
    if (const std::optional<std::size_t> chosen = ask_user(id, ambiguity)) return derived_[*chosen];

    Value merged{.node = derived_[0].node, .shorter = common, .links = links(common) + 1};
    merged.node.first_child = items_.size();
    merged.node.child_count = 1;
    *items_.extend(1) = ambiguity;
    return merged;
}

NodeData Grafter::add_ambiguity(const Call& call) {
    NodeData node{call.symbol | NodeData::ambiguous, alternatives_[0].begin, alternatives_[0].end};
    for (const NodeData& alternative : alternatives_) {
        node.begin = std::min(node.begin, alternative.begin);
        node.end = std::max(node.end, alternative.end);
    }
    return tree_.make_node(node, /*collapses=*/false, alternatives_.data(), alternatives_.size());
}

std::optional<std::size_t> Grafter::ask_user(ForestId id, const NodeData& ambiguity) {
    const auto& choose = driver_.run().options().choose;
    if (!choose) return std::nullopt;
    if (!source_) source_ = driver_.run().source();
    const std::optional<std::size_t> chosen =
        tree_.show(driver_.run().vocabulary(), *source_, ambiguity, choose);
    if (chosen >= ambiguity.child_count) {
        throw std::out_of_range(
            compose("plyx: `choose` returned {} for a node with {} alternatives", *chosen,
                    ambiguity.child_count));
    }
    if (chosen) forest_.keep_only(id, packings_[*chosen]);
    return chosen;
}

Slot& Grafter::push(const NodeData& node) {
    Slot& slot = driver_.push({0, node.symbol, node.begin, node.end});
    set_slot(slot, node.symbol, {node.first_child, node.child_count});
    return slot;
}

// Gives the tree builder a copy of all the items.
NodeData Grafter::unfold(ForestId list) {
    NodeData node = values_[list].node;
    node.first_child = tree_.pending().size();
    append_items(values_[list], no_list, tree_.pending());
    node.child_count = tree_.pending().size() - node.first_child;
    if (std::exchange(values_[list].is_used, true)) budget_.spend(node.child_count);
    return node;
}

// Appends the items that `list` has and the shorter list `until` lacks.
void Grafter::append_items(const Value& list, ForestId until, NodeArray& to) {
    chain_.assign(1, &list);
    while (chain_.back()->shorter != until) chain_.push_back(&values_[chain_.back()->shorter]);
    for (; !chain_.empty(); chain_.pop_back()) {
        const Value& link = *chain_.back();
        NodeData* room = to.extend(link.node.child_count);
        NodeArray& from = link.is_slot ? tree_.pending() : items_;
        std::copy_n(from.data() + link.node.first_child, link.node.child_count, room);
    }
}

ForestId Grafter::common_list(ForestId one, ForestId other) const {
    while (one != other) {
        ForestId& longer = links(one) >= links(other) ? one : other;
        longer = values_[longer].shorter;
    }
    return one;
}

}  // namespace plyx::detail
