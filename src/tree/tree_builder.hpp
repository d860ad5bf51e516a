// Builds the automatic tree. It is a set of actions like any other, run by the same driver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "language/grammar.hpp"
#include "parse/driver.hpp"
#include "plyx/detail/hit.hpp"
#include "plyx/detail/tree_data.hpp"
#include "plyx/options.hpp"
#include "plyx/tree.hpp"

namespace plyx::detail {

// In a raw tree, no node collapses and no list merges.
enum class TreeKind { compact, raw };

inline NodeData leaf_of(const Hit& token) {
    static_assert(Hit::invented == NodeData::invented);
    return {token.outcome, static_cast<std::uint32_t>(token.begin),
            static_cast<std::uint32_t>(token.end), 0, 0};
}

// An array that grows by `realloc`, which for a large one moves no bytes and keeps no second copy.
class NodeArray {
public:
    NodeArray() = default;
    NodeArray(const NodeArray&) = delete;
    NodeArray& operator=(const NodeArray&) = delete;
    ~NodeArray() { std::free(nodes_); }

    std::uint32_t size() const { return size_; }
    NodeData* data() { return nodes_; }
    // Adds `count` nodes for the caller to fill.
    NodeData* extend(std::size_t count) {
        if (size_ + count > capacity_) grow(size_ + count);
        return nodes_ + std::exchange(size_, static_cast<std::uint32_t>(size_ + count));
    }
    // They are mostly too few for `memmove` to pay.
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
};

struct TreeRule;

// A slot is itself a node: its value says where the children are. A node goes into the tree with
// its siblings, when their parent is reduced. The items of a list or a repetition wait in
// `pending_` until a rule other than the list's own takes the list.
class TreeBuilder : public Output {
public:
    // The actions that build a tree.
    static RuleSemantics bind(const Grammar& grammar, TreeKind kind);

    // `slot` holds the symbol `start`.
    Tree finish(Run& run, TreeKind kind, NonterminalId start, Slot& slot);

    // For GLR.
    NodeArray& pending() { return pending_; }
    NodeData make_node(NodeData parent, bool collapses, const NodeData* children,
                       std::size_t count);
    // Lets `choose` see a node of the unfinished tree.
    using Chooser = decltype(Options::choose);
    std::optional<std::size_t> show(const Vocabulary& vocabulary, const Source& source,
                                    const NodeData& node, const Chooser& choose);

private:
    enum class Made { node, same_node, list, longer_list };

    static std::optional<Call::Invoke> simple_reduction(const Grammar& grammar, const Rule& rule,
                                                        const TreeRule& plan);
    static TreeBuilder& builder_of(Frame& frame) {
        return static_cast<TreeBuilder&>(Driver::of(frame).output());
    }
    static void reduce_marked(const Call& call, Slot* first, const char* text, Frame& frame);
    template <Made made, bool TakesLists>
    static void reduce_simply(const Call& call, Slot* first, const char* text, Frame& frame);
    static void reduce_any(const Call& call, Slot* first, const char* text, Frame& frame);

    std::uint32_t gather(const TreeRule& rule, Slot* first, const Grammar& grammar);
    void mark_gathered(const Call& call, Slot* first, const Grammar& grammar);
    void leave_gathered(const Call& call, Slot* first, std::uint32_t list_start);
    NodeData close_list(const Nonterminal& list, Slot& slot);
    [[gnu::always_inline]] inline void close_lists(const TreeRule& rule, Slot* first, Frame& frame);
    // Moves the empty nodes at the start of a parent, and all below them, to where it starts.
    void move_empty_nodes_on(NodeData* children, std::size_t count, std::size_t offset) {
        if (count != 0 && children->begin == children->end)
            move_empty_nodes(children, count, offset);
    }
    void move_empty_nodes(NodeData* children, std::size_t count, std::size_t offset);

    NodeArray nodes_;
    NodeArray pending_;
    NodeArray gathered_;
};

}  // namespace plyx::detail
