// The parts of a typed tree's views that do not depend on their classes.
#include "plyx/ast.hpp"

#include <span>

#include "runtime/tree/comments.hpp"

namespace plyx {

Comments AstView::comments() const {
    const auto& tree = detail::NodeAccess::tree(node_);
    const std::span<const Comment> leading =
        detail::leading_comments(tree->source.text(), tree->comments, span().begin);
    return detail::Access::make<Comments>(tree, leading);
}

std::optional<Comment> AstView::trailing_comment() const {
    const detail::TreeData& tree = *detail::NodeAccess::tree(node_);
    return detail::trailing_comment(tree.source.text(), tree.comments, span());
}

bool AstView::is_repaired() const {
    const detail::TreeData& tree = *detail::NodeAccess::tree(node_);
    const auto index =
        static_cast<std::size_t>(&detail::NodeAccess::data(node_) - tree.nodes.get());
    return !tree.repaired.empty() && tree.repaired[index];
}

namespace detail {

Comments all_comments(const Tree::Node& root) {
    const auto& tree = NodeAccess::tree(root);
    return Access::make<Comments>(tree, tree->comments);
}

bool step_in_order(Tree::Node& node, const Tree::Node& top, bool enters_children) {
    if (enters_children && node.size() != 0) {
        node = node[0];
        return true;
    }
    while (node != top) {
        Tree::Node parent = node.parent();
        const NodeData* const data = &NodeAccess::data(node);
        if (data != &NodeAccess::tree(node)->children_of(NodeAccess::data(parent)).back()) {
            node = NodeAccess::beside(parent, data[1]);
            return true;
        }
        node = std::move(parent);
    }
    return false;
}

}  // namespace detail
}  // namespace plyx
