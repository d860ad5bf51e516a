// Builds the automatic tree. It is a set of actions like any other, run by the same driver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "language/grammar.hpp"
#include "plyx/detail/hit.hpp"
#include "plyx/detail/tree_data.hpp"
#include "plyx/options.hpp"
#include "plyx/tree.hpp"
#include "runtime/semantics.hpp"

namespace plyx::detail {

class Run;
struct Machine;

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
class TreeBuilder {
public:
    // The actions that build a tree. In a raw one, no node collapses and no list merges.
    static RuleSemantics bind(const Grammar& grammar, bool raw);

    // `slot` holds the symbol `start`.
    Tree finish(const Run& run, NonterminalId start, Slot& slot);

    // For repair: the tokens below `slot`, which holds `symbol`, in order.
    void append_tokens(const Machine& machine, SymbolId symbol, Slot& slot,
                       std::vector<Hit>& tokens);

    // For GLR.
    NodeArray& pending() { return pending_; }
    NodeData make_node(NodeData parent, bool collapses, const NodeData* children,
                       std::size_t count);
    // Lets `choose` see a node of the unfinished tree.
    using Chooser = decltype(Options::choose);
    std::optional<std::size_t> show(const Machine& machine, const Source& source,
                                    const NodeData& node, const Chooser& choose);

private:
    static void reduce_plain(const Call& call, Slot* first, const char* text, Driver& driver);
    static void reduce_left_list(const Call& call, Slot* first, const char* text, Driver& driver);
    static void reduce_any(const Call& call, Slot* first, const char* text, Driver& driver);

    std::uint32_t gather(const TreeRule& rule, Slot* first, Driver& driver);
    NodeData close_list(const Nonterminal& list, Slot& slot);

    NodeArray nodes_;
    NodeArray pending_;
    NodeArray gathered_;
};

}  // namespace plyx::detail
