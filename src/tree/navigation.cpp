// The ways through a tree that its array does not hold: to an offset, and upwards.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "plyx/tree.hpp"

namespace plyx {
namespace {

using detail::NodeData;

std::span<const NodeData> children_of(const detail::TreeData& tree, const NodeData& node) {
    return {tree.nodes.get() + node.first_child, node.child_count};
}

// From the root down, since the array also holds nodes that a recovery or a choice has dropped.
std::unique_ptr<std::uint32_t[]> find_parents(const detail::TreeData& tree) {
    constexpr std::uint32_t unknown = ~std::uint32_t{0};
    auto parents = std::make_unique_for_overwrite<std::uint32_t[]>(tree.node_count);
    std::fill_n(parents.get(), tree.node_count, unknown);
    const auto root = static_cast<std::uint32_t>(tree.node_count - 1);
    parents[root] = root;
    for (std::vector<std::uint32_t> waiting{root}; !waiting.empty();) {
        const std::uint32_t parent = waiting.back();
        waiting.pop_back();
        const NodeData& node = tree.nodes.get()[parent];
        for (std::uint32_t child = node.first_child + node.child_count;
             child-- > node.first_child;) {
            if (parents[child] != unknown) continue;
            parents[child] = parent;
            waiting.push_back(child);
        }
    }
    return parents;
}

}  // namespace

Tree::Node Tree::Node::parent() const {
    const std::uint32_t* parents = tree_->parents.load();
    if (parents == nullptr) {
        // Another thread may find them too.
        auto found = find_parents(*tree_);
        if (tree_->parents.compare_exchange_strong(parents, found.get())) parents = found.release();
    }
    return {tree_, tree_->nodes.get() + parents[data_ - tree_->nodes.get()]};
}

Tree::Node Tree::at(std::size_t offset) const {
    const auto is_before = [&](const NodeData& node) { return node.end <= offset; };
    for (Node node = root();;) {
        const std::span<const NodeData> children = children_of(*data_, *node.data_);
        const auto child = node.is_ambiguous() ? std::ranges::find_if_not(children, is_before)
                                               : std::ranges::partition_point(children, is_before);
        if (child == children.end() || child->begin > offset) return node;
        node.data_ = &*child;
    }
}

}  // namespace plyx
