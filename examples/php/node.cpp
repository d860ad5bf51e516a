#include "node.hpp"

#include <ostream>
#include <string>

Node::~Node() {
    while (!children.empty()) {
        std::vector<Node> orphans = std::move(children.back().children);
        children.pop_back();
        for (Node& orphan : orphans) children.push_back(std::move(orphan));
    }
}

std::ostream& operator<<(std::ostream& out, const Node& root) {
    const auto print = [&](const Node& node, std::size_t depth) {
        out << std::string(depth, '\t') << node.label << (node.is_leaf ? "\n" : ":\n");
    };
    walk(root, print, [](const Node&, std::size_t) {});
    return out;
}
