// A tree while it is built, as both the library's actions and generated ones see it. The opening
// comment of runtime/tree/tree_builder.hpp explains the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include "plyx/detail/lr_engine.hpp"
#include "plyx/detail/tree_data.hpp"

namespace plyx::detail {

// An array that grows by `realloc`, which for a large one moves no bytes and keeps no second copy.
class NodeArray {
public:
    NodeArray() = default;
    NodeArray(const NodeArray&) = delete;
    NodeArray& operator=(const NodeArray&) = delete;
    ~NodeArray() { std::free(nodes_); }

    std::uint32_t size() const { return size_; }
    NodeData* data() { return nodes_; }
    // Says how many nodes there may well be, which saves growing in many steps.
    void expect(std::size_t count) { expected_ = count; }
    // Adds `count` nodes for the caller to fill.
    [[gnu::always_inline]] NodeData* extend(std::size_t count) {
        if (size_ + count > capacity_) [[unlikely]] {
            grow(size_ + count);
        }
        return nodes_ + std::exchange(size_, static_cast<std::uint32_t>(size_ + count));
    }
    // A loop is faster than a call of `memmove` for the few nodes that most rules have.
    void append(const NodeData* nodes, std::size_t count) {
        NodeData* const added = extend(count);
        for (std::size_t i = 0; i < count; ++i) {
            const NodeData& node = nodes[i];
            added[i] = {node.symbol, node.begin, node.end, node.first_child, node.child_count};
        }
    }
    void truncate(std::uint32_t size) { size_ = size; }
    std::shared_ptr<const NodeData> release();

private:
    void grow(std::size_t needed);

    NodeData* nodes_ = nullptr;
    std::uint32_t size_ = 0;
    std::size_t capacity_ = 0;
    std::size_t expected_ = 0;
};

// The value of a nonterminal on the stack: where its children are in the tree, or where its items
// are in the pending array.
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

class TreeArrays : public Output {
protected:
    friend class TreeMoves;

    // An empty node is made at the end of the token before it. If it is the first child of a node
    // that starts later, at `offset`, it moves there, so that it lies within its parent.
    [[gnu::always_inline]] void move_empty_nodes_on(NodeData* children, std::size_t count,
                                                    std::size_t offset) {
        if (count != 0 && children->begin == children->end) [[unlikely]] {
            move_empty_nodes(children, count, offset);
        }
    }
    void move_empty_nodes(NodeData* children, std::size_t count, std::size_t offset);

    NodeArray nodes_;
    NodeArray pending_;
};

}  // namespace plyx::detail
