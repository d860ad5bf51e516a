// The tree of a PHP program.
#pragma once

#include <iosfwd>
#include <plyx/span.hpp>
#include <string_view>
#include <utility>
#include <vector>

struct Node {
    // A leaf: a piece of the source.
    Node(std::string_view text, plyx::Span place) : label(text), span(place), is_leaf(true) {}
    template <class... Children>
    static Node branch(std::string_view label, plyx::Span span, Children... children) {
        Node node(label, span);
        node.is_leaf = false;
        (node.children.push_back(std::move(children)), ...);
        return node;
    }

    Node(Node&&) = default;
    ~Node();

    std::string_view label;
    plyx::Span span;
    bool is_leaf;
    std::vector<Node> children;
};

// Calls `enter(node, depth)` before a node's children, and `leave(node, depth)` after them. A long
// sum is a deep tree, so nothing here recurses.
template <class Enter, class Leave>
void walk(const Node& root, Enter enter, Leave leave) {
    std::vector<std::pair<const Node*, std::size_t>> path{{&root, 0}};
    enter(root, 0);
    while (!path.empty()) {
        auto& [node, next] = path.back();
        if (next == node->children.size()) {
            leave(*node, path.size() - 1);
            path.pop_back();
        } else {
            const Node& child = node->children[next++];
            enter(child, path.size());
            path.emplace_back(&child, 0);
        }
    }
}

std::ostream& operator<<(std::ostream& out, const Node& root);
