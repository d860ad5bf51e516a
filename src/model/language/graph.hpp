// Directed graphs over numbers.
#pragma once

#include <cstdint>
#include <vector>

namespace plyx::detail {

using Graph = std::vector<std::vector<std::uint32_t>>;  // the successors of each node

// The strongly connected components of a graph, in reverse topological order: each comes after all
// the components that it can reach.
struct Components {
    std::vector<std::uint32_t> order;  // all nodes, with those of one component side by side
    std::vector<std::uint32_t> of;     // for each node, where its component starts in `order`

    bool is_on_cycle(const Graph& graph, std::uint32_t node) const;
};

Components find_components(const Graph& graph);

}  // namespace plyx::detail
