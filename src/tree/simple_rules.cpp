// Quick forms of `reduce_any`, for the rules that splice nothing and whose lists are plain.
#include <algorithm>
#include <cstdint>

#include "tree/tree_builder.hpp"
#include "tree/tree_rule.hpp"

namespace plyx::detail {
namespace {

[[gnu::always_inline]] inline void copy_slots(Slot* first, std::size_t count,
                                              std::uint32_t terminal_count, NodeData* to) {
    for (const NodeData* const end = to + count; to != end;
         first = first->plus_bytes(slot_stride)) {
        *to++ = node_of(*first, terminal_count);
    }
}

}  // namespace

// Makes a node of each list among the rule's symbols, in the list's own slot.
inline void TreeBuilder::close_lists(const TreeRule& rule, Slot* first, Frame& frame) {
    std::uint32_t lowest = pending_.size();
    for (const std::uint32_t index : rule.lists) {
        Slot& slot = *first->plus_bytes(index * slot_stride);
        const NodeRange items = slot.value<NodeRange>();
        lowest = std::min(lowest, items.first);
        if (items.count == 1 && slot.begin != slot.end) {
            const NodeData& item = pending_.data()[items.first];
            set_slot(slot, item.symbol, {item.first_child, item.child_count});
            continue;
        }
        const Grammar& grammar = Driver::of(frame).program().grammar;
        const NonterminalId list(slot.symbol - rule.terminal_count);
        const NodeData node = close_list(grammar.nonterminals[list], slot);
        set_slot(slot, node.symbol, {node.first_child, node.child_count});
    }
    pending_.truncate(lowest);
}

template <TreeBuilder::Made made, bool TakesLists>
void TreeBuilder::reduce_simply(const Call& call, Slot* first, const char* /*text*/, Frame& frame) {
    const TreeRule& rule = tree_rule_of(call);
    TreeBuilder& tree = builder_of(frame);
    if constexpr (TakesLists) tree.close_lists(rule, first, frame);
    const auto count = static_cast<std::uint32_t>(rule.parts.size());
    if constexpr (made == Made::longer_list) {
        auto& items = first->value<NodeRange>();
        tree.pending_.truncate(items.first + items.count);
        copy_slots(first->plus_bytes(slot_stride), count - 1, rule.terminal_count,
                   tree.pending_.extend(count - 1));
        items.count += count - 1;
    } else if constexpr (made != Made::same_node) {
        NodeArray& array = made == Made::node ? tree.nodes_ : tree.pending_;
        const NodeRange children{array.size(), count};
        NodeData* const added = array.extend(count);
        copy_slots(first, count, rule.terminal_count, added);
        tree.move_empty_nodes_on(added, count, first->begin);
        set_slot(*first, call.symbol, children);
    }
}

std::optional<Call::Invoke> TreeBuilder::simple_reduction(const Grammar& grammar, const Rule& rule,
                                                          const TreeRule& plan) {
    const auto is_plain = [&](std::uint32_t index) {
        const Nonterminal& list = grammar.nonterminals[rule.rhs[index].nonterminal()];
        return list.list == ListRecursion::left && !list.kept;
    };
    if (plan.extends == ListRecursion::right || !std::ranges::all_of(plan.lists, is_plain) ||
        std::ranges::count(plan.parts, TreeRule::Part::spliced) != 0) {
        return std::nullopt;
    }
    const auto making = [&]<Made made>() -> Call::Invoke {
        if (!plan.lists.empty()) return reduce_simply<made, true>;
        return made == Made::same_node ? nullptr : reduce_simply<made, false>;
    };
    if (plan.extends == ListRecursion::none) {
        return plan.collapses && plan.parts.size() == 1 ? making.operator()<Made::same_node>()
                                                        : making.operator()<Made::node>();
    }
    const bool goes_on = !plan.parts.empty() && plan.parts[0] == TreeRule::Part::own_list;
    return goes_on ? making.operator()<Made::longer_list>() : making.operator()<Made::list>();
}

}  // namespace plyx::detail
