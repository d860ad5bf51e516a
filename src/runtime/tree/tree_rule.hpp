// What a reduction by one rule does to the tree, worked out once when the parser is built.
//
// For `call : NAME@callee '(' args ')'`, it says: make a node named `call` of four children, give
// the first the label `callee`, and make the third of the items that the list `args` has gathered.
// TreeRule holds that plan. NodeBits says where a node keeps its name and its label.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/language/grammar.hpp"
#include "plyx/detail/generated_tree.hpp"
#include "plyx/detail/tree_arrays.hpp"

namespace plyx::detail {

// The bit fields of `NodeData::symbol`, which let labels cost a node no room. From the lowest bit,
// they are the number of the node's name, its label, and its leaf number.
//
// The symbols that are written in an alternative are the leaves of its EBNF expression, numbered
// from the left: in `(KEY VALUE)+`, KEY is leaf 0 and VALUE is leaf 1. A node holds that number
// only while the tree is built. A repetition becomes a helper nonterminal, which rules share even
// if they label its items differently, as in `(KEY@a VALUE)+` and `(KEY VALUE@b)+`. So the helper
// stores each item's leaf number, and the user's rule then looks up its own label for that number.
class NodeBits {
public:
    NodeBits(const Grammar& grammar, std::size_t label_count)
        : label_shift_(bits_for(grammar.symbol_count() + grammar.node_names.size())),
          leaf_shift_(label_shift_ + bits_for(label_count)) {}

    std::uint32_t leaf_shift() const { return leaf_shift_; }
    std::uint32_t name_mask() const { return (1U << label_shift_) - 1; }
    std::uint32_t label_mask() const { return ((1U << leaf_shift_) - 1) & ~name_mask(); }
    bool has_room_for(std::uint64_t leaf) const {
        return leaf_shift_ < 32 && ((leaf + 1) << leaf_shift_) - 1 <= NodeData::symbol_mask;
    }

    std::uint32_t leaf_of(const NodeData& node) const {
        return (node.symbol & NodeData::symbol_mask) >> leaf_shift_;
    }
    // A number that does not fit becomes the highest one, which no labelled leaf has.
    void set_leaf(NodeData& node, std::uint32_t leaf) const {
        leaf = std::min(leaf, NodeData::symbol_mask >> leaf_shift_);
        const std::uint32_t kept = ~NodeData::symbol_mask | label_mask() | name_mask();
        node.symbol = (node.symbol & kept) | leaf << leaf_shift_;
    }
    void set_label(NodeData& node, std::uint32_t label) const {
        node.symbol = (node.symbol & ~label_mask()) | label << label_shift_;
    }
    // Gives a child of `rule` the label of its leaf. A helper has no list of labels, and gives the
    // leaf number instead. This is called only in a grammar that has labels.
    void mark(NodeData& child, const Rule& rule, std::uint32_t leaf) const {
        if (rule.labels.empty()) {
            set_leaf(child, leaf);
        } else if (leaf < rule.labels.size() && rule.labels[leaf] != 0) {
            set_label(child, rule.labels[leaf]);
        }
    }

private:
    static std::uint32_t bits_for(std::size_t number) {
        return static_cast<std::uint32_t>(std::bit_width(number));
    }

    std::uint32_t label_shift_;
    std::uint32_t leaf_shift_;
};

struct TreeRule {
    // What one symbol of the right-hand side adds to the children. The items of a list are pending
    // while they wait, outside the tree, for the list to end.
    enum class Part {
        node,      // a token or a finished node, which becomes a child
        list,      // the pending items of a list, which become one child together
        spliced,   // the pending items of a helper rule, which each become a child
        own_list,  // the pending items of the list that this rule makes longer, which stay pending
    };

    NodeBits bits;
    std::uint32_t terminal_count = 0;  // of the grammar; each lower symbol is a token
    std::vector<Part> parts = {};
    std::vector<std::uint32_t> lists = {};  // the indexes of the parts that are a `list`
    bool collapses = false;                 // whether an only child replaces its parent
    // Whether the `own_list` part has a label, as in `sum : sum@left '+' term`. The label goes to
    // that list's item if it has only one.
    bool labels_own_list = false;
    // The side at which the rule adds items to a list, or `none` if it makes a node.
    ListRecursion extends = ListRecursion::none;
    // If set, the rule always makes a node, and this is the number of that node's name.
    std::optional<std::uint32_t> node = {};
    // In a typed tree, the label of each part that is written without one.
    std::vector<std::uint32_t> default_labels = {};
    // The result of `relabel` for each part, worked out once.
    std::vector<Relabel> relabels = {};

    // Finds the change that gives a child of this part its label, or its leaf number. It has the
    // form `(symbol & keep) | add`, so its effects on all ones and on zero give the two masks.
    // `own_leaf` tells apart the items of a spliced part.
    Relabel relabel(const Rule& rule, std::size_t part, std::uint32_t own_leaf = 0) const {
        const auto change = [&](std::uint32_t symbol) {
            NodeData child{.symbol = symbol};
            if (parts[part] == Part::node && !default_labels.empty())
                bits.set_label(child, default_labels[part]);
            if (!rule.leaves.empty()) bits.mark(child, rule, rule.leaves[part] + own_leaf);
            return child.symbol;
        };
        return {.keep = change(~std::uint32_t{0}), .add = change(0)};
    }
};

// Where a user's action has its lambda, an action that builds a tree has a TreeRule.
inline const TreeRule& tree_rule_of(const Call& call) {
    return *static_cast<const TreeRule*>(call.action);
}

}  // namespace plyx::detail
