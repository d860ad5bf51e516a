// Turns a stack of the GLR parser, whose symbols are nodes of a forest, into the stack that the LR
// parser would have, whose symbols are nodes of a tree.
//
// Most of a forest is not ambiguous. We go through it from left to right, push each token on the LR
// parser's stack, and run the tree builder's own action for each derivation. So the tree has the
// same shape as without GLR, and needs no other memory.
//
// An ambiguous node takes more. Each of its derivations is built in turn on top of the stack and
// taken off again, and the results become the children of one node. Derivations share nodes, so a
// shared node is built only once, or the work would be exponential.
//
// Lists are the difficult case, since the tree builder merges all the reductions of a list into one
// node. With `e : p | e '+' p` and `p : 'a' | 'b' | 'b' '+' 'b'`, the text `a+b+b+a` becomes
//
//     e( e{ e(a + b + b) | e(a + p(b + b)) } + a )
//
// Each reading is a whole `e`, and the ambiguous node is the first item of the list that goes on. A
// repetition such as `item+` is different: any stretch of it is an `item+` too, so there the
// ambiguous node holds only the items in which the readings differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/forest/forest.hpp"
#include "runtime/forest/step_budget.hpp"
#include "runtime/parser/driver.hpp"
#include "runtime/tree/tree_builder.hpp"
#include "runtime/tree/tree_rule.hpp"

namespace plyx::detail {

class ForestToTree {
public:
    // `driver` must run the actions of `tree`.
    ForestToTree(Driver& driver, TreeBuilder& tree, Forest& forest, StepBudget& budget);

    // Puts these symbols on the driver's stack, replacing the symbols from before the fork that
    // they contain. It asks `Options::choose` about each ambiguity, and removes the rejected
    // derivations from the forest. It leaves the LR states to the caller.
    void convert(std::span<const ForestId> symbols);

private:
    using ValueId = Id<struct ValueTag>;
    static constexpr ValueId no_list{~std::uint32_t{0}};

    // A symbol that has been built and taken off the stack.
    //
    // Lists share their beginnings, or a long one would take quadratic time. So a list is a shorter
    // list and the items that it adds. Those are the children of `node`, and lie in `items_`.
    struct Value {
        NodeData node{};
        ValueId shorter = no_list;
        std::uint32_t links = 0;  // the length of the chain of `shorter` lists, with this one
        std::uint32_t size = 0;   // the number of items in that whole chain
        bool is_pending = false;  // its items are those of a list on the stack, not in `items_`
        bool was_copied = false;
    };

    // How a rule uses one of its symbols.
    enum class Use : std::uint8_t {
        node,
        list,
        shorter_list,  // it is the beginning of the list that `open_nodes_.back()` derives
    };

    struct Task {
        enum class Kind : std::uint8_t { push_node, reduce, take_reading, close_node };

        Kind kind;
        Use use;
        ForestId id;
    };

    // An ambiguous or shared node whose derivations are being built.
    struct OpenNode {
        NonterminalId symbol;
        std::size_t first_reading;
        std::size_t first_child_end;
        std::uint32_t pending_size;
        ValueId shorter = no_list;  // of the derivation that is being built
    };

    struct Reading {
        ForestId derivation;
        std::size_t first_child_end;  // in `child_ends_`
        Value value;
    };

    void push_node(ForestId id, Use use);
    static Use use_of(TreeRule::Part part, Use use);
    void add_child_tasks(ForestId derivation, Use use, std::size_t first_child = 0);
    void open_node(ForestId id, Use use);
    void find_shared_nodes(ForestId root);
    void take_reading(ForestId derivation);
    void close_node(ForestId id, Use use);
    void push_outermost(const Value& value);

    void sort_readings(std::span<Reading> readings) const;
    Value merge_nodes(ForestId id, std::span<const Reading> readings);
    Value merge_lists(ForestId id, std::span<const Reading> readings);
    NodeData ambiguous_list(std::span<const Reading> readings, ValueId left_out,
                            bool marks_left_out);
    NodeData ambiguous_node(std::span<const NodeData> readings);
    std::optional<Value> ask_user(ForestId id, std::span<const Reading> readings,
                                  const NodeData& ambiguity);
    bool is_plain_repetition(NonterminalId symbol);

    ValueId value_of_stack_symbol(std::size_t depth, Use use);
    void push_value(ValueId id, Use use);
    void push(const NodeData& node);
    void append_to_pending(const Value& list, ValueId left_out);
    Value longer_list(ValueId shorter, NodeData node, const NodeData* items);
    ValueId common_beginning(ValueId one, ValueId other) const;

    Driver& driver_;
    const Program& program_;
    TreeBuilder& tree_;
    Forest& forest_;
    StepBudget& budget_;
    std::optional<Source> source_;  // for `Options::choose`
    std::map<NonterminalId, bool> is_plain_repetition_;

    std::vector<Task> tasks_;
    std::vector<bool> is_reached_;  // by forest id
    std::vector<bool> is_shared_;

    // The rest is used only inside an ambiguous node.
    std::vector<OpenNode> open_nodes_;
    std::vector<Reading> readings_;
    std::vector<std::size_t> child_ends_;
    IdVector<ValueId, Value> values_;
    std::unordered_map<std::uint32_t, ValueId> shared_values_;  // by forest id
    NodeArray items_;
    std::size_t first_replaced_ = 0;  // the lowest symbol of the stack that the node covers
};

}  // namespace plyx::detail
