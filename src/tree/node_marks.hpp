// How a node's `symbol` holds its label too, so that labels make no node larger.
#pragma once

#include <bit>
#include <cstdint>

#include "language/grammar.hpp"
#include "plyx/detail/tree_data.hpp"

namespace plyx::detail {

// From the lowest bit: the number of the node's name, its label, and, while it is an item of a
// helper, its leaf there.
class NodeMarks {
public:
    explicit NodeMarks(const Grammar& grammar)
        : label_shift_(bits_for(grammar.symbol_count() + grammar.node_names.size())),
          leaf_shift_(label_shift_ + bits_for(grammar.labels.size())) {}

    std::uint32_t name_mask() const { return (1U << label_shift_) - 1; }
    std::uint32_t label_mask() const { return ((1U << leaf_shift_) - 1) & ~name_mask(); }
    bool has_room_for(std::uint64_t leaf) const {
        return leaf_shift_ < 32 && ((leaf + 1) << leaf_shift_) - 1 <= NodeData::symbol_mask;
    }

    std::uint32_t leaf_of(const NodeData& node) const {
        return (node.symbol & NodeData::symbol_mask) >> leaf_shift_;
    }
    void set_leaf(NodeData& node, std::uint32_t leaf) const {
        const std::uint32_t kept = ~NodeData::symbol_mask | label_mask() | name_mask();
        node.symbol = (node.symbol & kept) | leaf << leaf_shift_;
    }
    void set_label(NodeData& node, std::uint32_t label) const {
        node.symbol = (node.symbol & ~label_mask()) | label << label_shift_;
    }

private:
    static std::uint32_t bits_for(std::size_t number) {
        return static_cast<std::uint32_t>(std::bit_width(number));
    }

    std::uint32_t label_shift_;
    std::uint32_t leaf_shift_;
};

}  // namespace plyx::detail
