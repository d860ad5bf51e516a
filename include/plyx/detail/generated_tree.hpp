// The steps that a generated tree action is written in. Such an action does for one rule what
// `TreeBuilder::reduce_any` does for all, with each decision made when it was generated. With
// `pair : NAME@key ':' value`, it is
//
//     TreeMoves t(frame, first);
//     t.start_node(3);
//     t.add(t.token(0), {.keep = NOT_THE_LABEL, .add = KEY});
//     t.add(t.token(1));
//     t.add(t.node(2, TERMINAL_COUNT));
//     t.end_node(PAIR);
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "plyx/detail/tree_arrays.hpp"

namespace plyx::detail {

// A change to the bits of a child's `symbol`, which gives it a label or a leaf number.
struct Relabel {
    std::uint32_t keep = ~std::uint32_t{0};
    std::uint32_t add = 0;

    [[gnu::always_inline]] NodeData operator()(const NodeData& node) const {
        return {(node.symbol & keep) | add, node.begin, node.end, node.first_child,
                node.child_count};
    }
    friend bool operator==(Relabel, Relabel) = default;
};

// It is a local variable whose functions are inlined. A `part` is an index into the rule's symbols.
class TreeMoves {
public:
    [[gnu::always_inline]] TreeMoves(Frame& frame, Slot* first)
        : tree_(static_cast<TreeArrays&>(*frame.results)), first_(first) {}

    // --- The rule's symbols

    [[gnu::always_inline]] NodeData token(std::ptrdiff_t part) const {
        return node_of(slot(part), ~std::uint32_t{0});
    }
    [[gnu::always_inline]] NodeData node(std::ptrdiff_t part, std::uint32_t terminal_count) const {
        return node_of(slot(part), terminal_count);
    }
    [[gnu::always_inline]] NodeRange items(std::ptrdiff_t part) const {
        return slot(part).value<NodeRange>();
    }
    // Makes one node of the items of a left-recursive list.
    [[gnu::always_inline]] NodeData list(std::ptrdiff_t part, bool collapses) const {
        const Slot& whole = slot(part);
        const NodeRange range = items(part);
        NodeData* const children = tree_.pending_.data() + range.first;
        tree_.move_empty_nodes_on(children, range.count, whole.begin);
        if (collapses && range.count == 1) return Relabel()(*children);
        const std::uint32_t first_child = tree_.nodes_.size();
        tree_.nodes_.append(children, range.count);
        return {whole.symbol, static_cast<std::uint32_t>(whole.begin),
                static_cast<std::uint32_t>(whole.end), first_child, range.count};
    }

    // --- Adding `count` children to the tree, or as many items to the pending ones

    [[gnu::always_inline]] void start_node(std::uint32_t count) { start(tree_.nodes_, count); }
    [[gnu::always_inline]] void start_items(std::uint32_t count) { start(tree_.pending_, count); }
    [[gnu::always_inline]] void add(const NodeData& child, Relabel relabel = {}) {
        *next_++ = relabel(child);
    }
    [[gnu::always_inline]] void add_all(NodeRange range) {
        const NodeData* const all = tree_.pending_.data() + range.first;
        for (const NodeData& item : std::span(all, range.count)) add(item);
    }
    // Chooses each item's change by its leaf number, which is in the bits from `leaf_shift` on.
    [[gnu::always_inline]] void add_all(NodeRange range, std::span<const Relabel> by_leaf,
                                        std::uint32_t leaf_shift) {
        const NodeData* const all = tree_.pending_.data() + range.first;
        for (const NodeData& item : std::span(all, range.count)) {
            const std::uint32_t leaf = (item.symbol & NodeData::symbol_mask) >> leaf_shift;
            add(item, leaf < by_leaf.size() ? by_leaf[leaf] : Relabel());
        }
    }
    // Gives up the pending items from this index on.
    [[gnu::always_inline]] void drop_items_from(std::uint32_t index) const {
        tree_.pending_.truncate(index);
    }
    [[gnu::always_inline]] void relabel_only_item(NodeRange range, Relabel relabel) const {
        NodeData* const all = tree_.pending_.data();
        if (range.count == 1) all[range.first] = relabel(all[range.first]);
    }

    // --- Making the left-hand side of what was added

    [[gnu::always_inline]] void end_node(std::uint32_t symbol, bool collapses = false) const {
        settle();
        if (collapses && added_.count == 1) {
            tree_.nodes_.truncate(added_.first);
            return pass_on(*children_);
        }
        set_slot(*first_, symbol, added_);
    }
    // The node, which ends where the `last` part does, becomes the first item of a new list.
    [[gnu::always_inline]] void end_node_as_item(std::uint32_t name, std::ptrdiff_t last,
                                                 std::uint32_t symbol) const {
        settle();
        const NodeData node{name, static_cast<std::uint32_t>(first_->begin),
                            static_cast<std::uint32_t>(slot(last).end), added_.first, added_.count};
        set_slot(*first_, symbol, {tree_.pending_.size(), 1});
        *tree_.pending_.extend(1) = node;
    }
    // The list had `earlier` items already, which lie just before the added ones.
    [[gnu::always_inline]] void end_items(std::uint32_t symbol, std::uint32_t earlier = 0) const {
        settle();
        set_slot(*first_, symbol, {added_.first - earlier, added_.count + earlier});
    }
    [[gnu::always_inline]] void pass_on(const NodeData& child, Relabel relabel = {}) const {
        set_slot(*first_, relabel(child).symbol, {child.first_child, child.child_count});
    }

private:
    [[gnu::always_inline]] Slot& slot(std::ptrdiff_t part) const {
        return *first_->plus_bytes(part * slot_stride);
    }
    [[gnu::always_inline]] void start(NodeArray& array, std::uint32_t count) {
        added_ = {array.size(), count};
        next_ = children_ = array.extend(count);
    }
    [[gnu::always_inline]] void settle() const {
        tree_.move_empty_nodes_on(children_, added_.count, first_->begin);
    }

    TreeArrays& tree_;
    Slot* first_;
    NodeRange added_{};
    NodeData* children_ = nullptr;
    NodeData* next_ = nullptr;
};

}  // namespace plyx::detail
