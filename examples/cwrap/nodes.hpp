// Small questions about the nodes of a tree.
#pragma once

#include <optional>
#include <plyx/plyx.hpp>
#include <string_view>

namespace cwrap {

using Node = plyx::Tree::Node;

// Whether the node has one of these symbols.
template <class... Symbols>
bool is(Node node, const Symbols&... symbols) {
    const std::string_view symbol = node.symbol();
    return ((symbol == symbols) || ...);
}

// The first child with one of these symbols.
template <class... Symbols>
std::optional<Node> child(Node parent, const Symbols&... symbols) {
    for (const Node node : parent.children()) {
        if (is(node, symbols...)) return node;
    }
    return std::nullopt;
}

}  // namespace cwrap
