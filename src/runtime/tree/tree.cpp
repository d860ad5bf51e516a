// The ways through a tree: by index, by label, by offset, and upwards.
#include "plyx/tree.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "runtime/input/symbol_names.hpp"
#include "support/text/compose.hpp"

namespace plyx {
namespace {

using detail::NodeAccess;
using detail::NodeData;
using detail::TreeData;

// It works from the root down, since the array also holds nodes that are not in the tree: those
// that a recovery has popped, and the readings that `choose` has rejected.
std::unique_ptr<std::uint32_t[]> find_parents(const TreeData& tree) {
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

// `field(0)` would otherwise find the first child that has no label.
std::uint32_t checked_label(const TreeData& tree, std::size_t id) {
    if (id != 0 && id <= tree.labels->size()) return static_cast<std::uint32_t>(id);
    throw std::out_of_range(detail::compose("plyx: no label has the id {}", id));
}

}  // namespace

Tree::Node Tree::Node::operator[](std::size_t index) const {
    if (index < size()) return child(index);
    throw std::out_of_range(
        detail::compose("plyx: this {} node has no child {}: it has {}", symbol(), index, size()));
}

Tree::Node Tree::Node::parent() const {
    const std::uint32_t* parents = tree_->parents.load();
    if (parents == nullptr) {
        // If another thread has found them meanwhile, its array is the one that stays.
        auto found = find_parents(*tree_);
        if (tree_->parents.compare_exchange_strong(parents, found.get())) parents = found.release();
    }
    return {tree_, tree_->nodes.get() + parents[data_ - tree_->nodes.get()]};
}

std::string_view Tree::Node::label() const {
    const std::uint32_t number = tree_->label_of(*data_);
    return number == 0 ? std::string_view() : (*tree_->labels)[number - 1];
}

std::optional<Tree::Node> Tree::Node::field(std::string_view label) const {
    return field(detail::number_of_label(*tree_->labels, label));
}

Range<Tree::Node> Tree::Node::fields(std::string_view label) const {
    return fields(detail::number_of_label(*tree_->labels, label));
}

std::optional<Tree::Node> Tree::Node::field(std::size_t label_id) const {
    return detail::first_labelled(*this, checked_label(*tree_, label_id));
}

Range<Tree::Node> Tree::Node::fields(std::size_t label_id) const {
    return detail::Access::make<Range<Node>>(
        detail::LabelledChildren(*this, checked_label(*tree_, label_id)));
}

Tree::Node Tree::descend(Node node, std::size_t offset) {
    const auto is_before = [&](const NodeData& child) { return child.end <= offset; };
    for (;;) {
        const std::span<const NodeData> children = node.tree_->children_of(*node.data_);
        const auto child = node.is_ambiguous() ? std::ranges::find_if_not(children, is_before)
                                               : std::ranges::partition_point(children, is_before);
        if (child == children.end() || child->begin > offset) return node;
        node.data_ = &*child;
    }
}

namespace detail {

std::optional<Tree::Node> first_labelled(const Tree::Node& parent, std::uint32_t label) {
    const TreeData& tree = *NodeAccess::tree(parent);
    for (const NodeData& child : tree.children_of(NodeAccess::data(parent))) {
        if (tree.label_of(child) == label) return NodeAccess::beside(parent, child);
    }
    return std::nullopt;
}

LabelledChildren::LabelledChildren(const Tree::Node& parent, std::uint32_t label) {
    const TreeData& tree = *NodeAccess::tree(parent);
    for (const NodeData& child : tree.children_of(NodeAccess::data(parent))) {
        if (tree.label_of(child) != label) continue;
        if (size_ == 0) {
            first_ = NodeAccess::beside(parent, child);
        } else {
            const auto distance = static_cast<std::uint32_t>(&child - last_);
            stride_ = size_ == 1 || distance == stride_ ? distance : 0;
        }
        last_ = &child;
        ++size_;
    }
}

Tree::Node LabelledChildren::at(std::size_t index) const {
    if (index >= size_)
        throw std::out_of_range(compose("plyx: only {} children have this label", size_));
    if (index == size_ - 1) return NodeAccess::beside(first_, *last_);
    if (stride_ != 0)
        return NodeAccess::beside(first_, (&NodeAccess::data(first_))[index * stride_]);
    Tree::Node node = first_;
    for (; index > 0; --index) node = after(node);
    return node;
}

Tree::Node LabelledChildren::after(const Tree::Node& node) const {
    const TreeData& tree = *NodeAccess::tree(node);
    const NodeData* next = &NodeAccess::data(node);
    if (next == last_) return {};
    const std::uint32_t label = tree.label_of(*next);
    do {
        ++next;
    } while (tree.label_of(*next) != label);
    return NodeAccess::beside(node, *next);
}

}  // namespace detail
}  // namespace plyx
