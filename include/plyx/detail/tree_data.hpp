// A tree as one flat array, so that no walk, copy or destructor needs recursion.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plyx/comments.hpp"
#include "plyx/source.hpp"

namespace plyx::detail {

// The children of a node stand side by side in the array, and before the node itself.
struct NodeData {
    static constexpr std::uint32_t invented = 1U << 31;   // a token that repair assumed
    static constexpr std::uint32_t ambiguous = 1U << 30;  // its children are alternatives
    static constexpr std::uint32_t symbol_mask = ambiguous - 1;

    std::uint32_t symbol;  // the number of its name, then that of its label, then the two flags
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t first_child;
    std::uint32_t child_count;
};

struct TreeData {
    explicit TreeData(Source text) : source(std::move(text)) {}
    TreeData(const TreeData&) = delete;
    TreeData& operator=(const TreeData&) = delete;
    ~TreeData() { delete[] parents.load(); }

    const NodeData& root() const { return nodes.get()[node_count - 1]; }
    std::span<const NodeData> children_of(const NodeData& node) const {
        return {nodes.get() + node.first_child, node.child_count};
    }
    // Labels count from 1, and 0 is none.
    std::uint32_t label_of(const NodeData& node) const {
        return (node.symbol & label_mask) >> std::countr_one(name_mask);
    }

    Source source;
    std::shared_ptr<const std::vector<const std::string*>> names;  // of the nodes, by number
    // Equal names have equal ids. This lives as long as `names` does.
    const std::uint32_t* ids = nullptr;
    // Label n is `labels[n - 1]`, since 0 means none. It lives as long as `names` does.
    const std::vector<std::string>* labels = nullptr;
    std::uint32_t name_mask = 0;     // the bits of `NodeData::symbol` that number its name
    std::uint32_t label_mask = 0;    // the bits above those, which number its label
    std::size_t terminal_count = 0;  // includes the names of trivia, which come last
    std::size_t first_trivia = ~std::size_t{0};
    std::shared_ptr<const NodeData> nodes;
    std::size_t node_count = 0;
    mutable std::atomic<const std::uint32_t*> parents = nullptr;  // found when first asked for

    // Only a typed tree has the rest.
    std::uint64_t fingerprint = 0;           // of its classes
    const std::uint32_t* classes = nullptr;  // by a node's name; it lives as long as `names` does
    std::vector<Comment> comments;
    std::vector<bool> repaired;  // by node; empty if the input had no error
};

struct NodeAccess;

// The argument from which the library makes a view of a typed tree, once it knows the node's class.
template <class Node>
struct KnownNode {
    Node node;
};

}  // namespace plyx::detail
