// Turns a forest into slots of the driver's stack, as if the driver had parsed that stretch itself.
//
// Each derivation goes through the tree builder's own action for its rule, so the tree has the same
// shape either way. A node is built once, however many parents it has.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "forest/graph_stack.hpp"
#include "parse/driver.hpp"
#include "tree/tree_builder.hpp"

namespace plyx::detail {

class Grafter {
public:
    Grafter(Driver& driver, TreeBuilder& tree, Forest& forest, StepBudget& budget);

    // The forest loses the derivations that `Options::choose` rejects.
    // Replaces the slots above `path.base_top`. `state` is the one at `path.base_top`.
    void graft(const GraphStack::Path& path, StateId state);

private:
    static constexpr ForestId no_list{Forest::none};

    // What a slot would hold. A list is a shorter list and the items that it adds, which are the
    // children of `node`, in `items_`. Those of a slot's list stay with the tree builder.
    struct Value {
        NodeData node{};
        ForestId shorter = no_list;
        std::uint32_t links = 0;  // in the chain of lists that ends here
        bool is_slot = false;
        bool is_built = false;
        bool is_used = false;
    };

    void build(ForestId root);
    Value value_of(ForestId id);
    Value derive(ForestId id, const Forest::Packing& packing);
    Value merge_nodes(ForestId id, const Call& call);
    Value merge_lists(ForestId id, const Call& call);
    NodeData add_ambiguity(const Call& call);
    std::optional<std::size_t> ask_user(ForestId id, const NodeData& ambiguity);

    Slot& push(const NodeData& node);
    NodeData unfold(ForestId list);
    void append_items(const Value& list, ForestId until, NodeArray& to);
    std::uint32_t links(ForestId list) const { return list == no_list ? 0 : values_[list].links; }
    ForestId common_list(ForestId one, ForestId other) const;

    Driver& driver_;
    const Program& program_;
    TreeBuilder& tree_;
    Forest& forest_;
    StepBudget& budget_;
    std::optional<Source> source_;  // for `Options::choose`

    IdVector<ForestId, Value> values_;
    NodeArray items_;
    std::vector<ForestId> waiting_;
    std::vector<const Value*> chain_;
    // Of the node in hand.
    std::vector<Forest::Packing> packings_;
    std::vector<Value> derived_;
    std::vector<NodeData> alternatives_;
    NodeArray differing_;
};

}  // namespace plyx::detail
