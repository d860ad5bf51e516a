// What the tree builder's actions know of a rule, and what they keep in a slot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "language/grammar.hpp"
#include "plyx/detail/slot.hpp"
#include "plyx/detail/tree_data.hpp"

namespace plyx::detail {

// How a rule's symbols become children.
struct TreeRule {
    enum class Part {
        node,      // a token or a finished node
        list,      // a pending list, which becomes one node
        spliced,   // pending items, which become children themselves
        own_list,  // the list that this rule makes longer
    };

    std::vector<Part> parts;
    std::vector<std::uint32_t> lists;  // the indexes of the parts that are a `list`
    std::uint32_t terminal_count = 0;
    bool collapses = false;
    bool labels_own_list = false;
    ListRecursion extends = ListRecursion::none;  // `none` where the rule makes a node
};

// The value of a nonterminal's slot: its children in the tree, or its items in the pending array.
struct NodeRange {
    std::uint32_t first;
    std::uint32_t count;
};

constexpr std::ptrdiff_t slot_stride = sizeof(Slot) + sizeof(NodeRange);

inline NodeData node_of(Slot& slot, std::uint32_t terminal_count) {
    const bool is_leaf = (slot.symbol & Slot::symbol_mask) < terminal_count;
    const NodeRange children = is_leaf ? NodeRange{} : slot.value<NodeRange>();
    return {slot.symbol, static_cast<std::uint32_t>(slot.begin),
            static_cast<std::uint32_t>(slot.end), children.first, children.count};
}

inline void set_slot(Slot& slot, std::uint32_t symbol, NodeRange range) {
    slot.symbol = symbol;
    ::new (slot.storage()) NodeRange(range);
}

inline const TreeRule& tree_rule_of(const Call& call) {
    return *static_cast<const TreeRule*>(call.action);
}

}  // namespace plyx::detail
