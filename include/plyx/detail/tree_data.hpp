// A tree as flat arrays, so that nothing about it needs recursion.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "plyx/source.hpp"

namespace plyx::detail {

// The children of a node stand side by side in the array.
struct NodeData {
    static constexpr std::uint32_t invented = 1U << 31;   // a token that repair assumed
    static constexpr std::uint32_t ambiguous = 1U << 30;  // its children are alternatives
    static constexpr std::uint32_t symbol_mask = ambiguous - 1;

    std::uint32_t symbol;  // its label too: see the masks of its tree
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t first_child;
    std::uint32_t child_count;
};

struct TreeData : std::enable_shared_from_this<TreeData> {
    explicit TreeData(Source text) : source(std::move(text)) {}
    TreeData(const TreeData&) = delete;
    TreeData& operator=(const TreeData&) = delete;
    ~TreeData() { delete[] parents.load(); }

    Source source;
    std::shared_ptr<const std::vector<const std::string*>> names;  // of the nodes, by number
    const std::vector<std::string>* labels = nullptr;  // from 1 on; lives as long as `names`
    std::uint32_t name_mask = 0;
    std::uint32_t label_mask = 0;    // the bits above the name's
    std::size_t terminal_count = 0;  // with the names of trivia, which are the last of them
    std::size_t first_trivia = ~std::size_t{0};
    std::shared_ptr<const NodeData> nodes;  // the root is the last
    std::size_t node_count = 0;
    mutable std::atomic<const std::uint32_t*> parents = nullptr;  // found when first asked for
};

}  // namespace plyx::detail
