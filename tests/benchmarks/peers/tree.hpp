// The tree that the Bison parsers build: the same nodes as plyx's, linked, in an arena.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "../harness.hpp"

struct Node {
    std::uint32_t symbol, begin, end, child_count;
    Node *first_child, *last_child, *next_sibling;
};

class Arena {
public:
    Node* add(Node node) {
        if (next_ == end_) {
            next_ = blocks_.emplace_back(std::make_unique_for_overwrite<Node[]>(block_size)).get();
            end_ = next_ + block_size;
        }
        return &(*next_++ = node);
    }

private:
    static constexpr std::size_t block_size = 1 << 16;
    std::vector<std::unique_ptr<Node[]>> blocks_;
    Node* next_ = nullptr;
    Node* end_ = nullptr;
};

inline Arena arena;

template <class... Child>
Node* append(Node* parent, Child*... children) {
    [[maybe_unused]] const auto add = [&](Node* child) {
        if (parent->child_count++ == 0) parent->begin = child->begin;
        (parent->last_child != nullptr ? parent->last_child->next_sibling : parent->first_child) =
            child;
        parent->last_child = child;
        parent->end = child->end;
    };
    (add(children), ...);
    return parent;
}

template <class... Child>
Node* node(Child*... children) {
    return append(arena.add({}), children...);
}

// A finished list with one item gives way to it.
inline Node* closed(Node* list) {
    return list->child_count == 1 ? list->first_child : list;
}

inline std::uint64_t hash_of(const Node* tree, std::uint64_t hash = 0) {
    hash = bench::tree_hash(hash, tree->symbol != 0 ? tree->end - tree->begin : tree->child_count);
    for (const Node* child = tree->first_child; child != nullptr; child = child->next_sibling)
        hash = hash_of(child, hash);
    return hash;
}
