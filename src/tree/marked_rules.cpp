// The reductions that give labels, or name their node. No other pays for these.
#include <algorithm>
#include <cstdint>
#include <span>

#include "tree/node_marks.hpp"
#include "tree/tree_builder.hpp"
#include "tree/tree_rule.hpp"

namespace plyx::detail {

void TreeBuilder::reduce_marked(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    TreeBuilder& tree = builder_of(frame);
    const TreeRule& plan = tree_rule_of(call);
    const Grammar& grammar = Driver::of(frame).program().grammar;
    const std::uint32_t list_start = tree.gather(plan, first, grammar);
    if (!call.rule->leaves.empty()) tree.mark_gathered(call, first, grammar);
    if (!call.rule->node) return tree.leave_gathered(call, first, list_start);

    NodeArray& children = tree.gathered_;
    tree.move_empty_nodes_on(children.data(), children.size(), first->begin);
    const auto name = static_cast<std::uint32_t>(grammar.symbol_count() + *call.rule->node);
    const NodeData node = tree.make_node(leaf_of({name, first->begin, frame.stack.top->end}),
                                         /*collapses=*/false, children.data(), children.size());
    if (plan.extends == ListRecursion::none) {
        return set_slot(*first, name, {node.first_child, node.child_count});
    }
    // It is the first item of a list, which other rules may make longer.
    *tree.pending_.extend(1) = node;
    set_slot(*first, call.symbol, {list_start, 1});
}

// A helper's rule notes the leaf of each item, and a written rule gives the label of that leaf.
void TreeBuilder::mark_gathered(const Call& call, Slot* first, const Grammar& grammar) {
    const Rule& rule = *call.rule;
    const NodeMarks marks(grammar);
    NodeData* next = gathered_.data();
    for (std::size_t i = 0; i < rule.leaves.size(); ++i, first = first->plus_bytes(slot_stride)) {
        const TreeRule::Part part = tree_rule_of(call).parts[i];
        const bool is_spliced = part == TreeRule::Part::spliced;
        std::span children(next, is_spliced ? first->value<NodeRange>().count : 1);
        if (part != TreeRule::Part::own_list) {
            next += children.size();
        } else if (const NodeRange own = first->value<NodeRange>();
                   own.count == 1 && !rule.labels.empty()) {
            children = {pending_.data() + own.first, 1};  // to which the list would give way
        } else {
            continue;
        }
        for (NodeData& child : children) {
            const std::uint32_t leaf = rule.leaves[i] + (is_spliced ? marks.leaf_of(child) : 0);
            if (rule.labels.empty()) {
                marks.set_leaf(child, leaf);
            } else if (leaf < rule.labels.size() && rule.labels[leaf] != 0) {
                marks.set_label(child, rule.labels[leaf]);
            }
        }
    }
}

}  // namespace plyx::detail
