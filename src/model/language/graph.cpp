#include "model/language/graph.hpp"

#include <algorithm>
#include <limits>

namespace plyx::detail {

bool Components::is_on_cycle(const Graph& graph, std::uint32_t node) const {
    return std::ranges::any_of(graph[node],
                               [&](std::uint32_t next) { return of[next] == of[node]; });
}

// Tarjan, "Depth-first search and linear graph algorithms" (1972). The stack of the search is a
// vector, so that a long chain of rules cannot overflow the call stack.
Components find_components(const Graph& graph) {
    constexpr std::uint32_t finished = std::numeric_limits<std::uint32_t>::max();
    struct Visit {
        std::uint32_t node;
        std::uint32_t depth;
        std::size_t next_edge;
    };
    Components result{{}, std::vector<std::uint32_t>(graph.size())};
    std::vector<std::uint32_t> lowest(graph.size());  // 0 until visited
    std::vector<std::uint32_t> open;
    std::vector<Visit> path;
    const auto enter = [&](std::uint32_t node) {
        open.push_back(node);
        lowest[node] = static_cast<std::uint32_t>(open.size());
        path.push_back({node, lowest[node], 0});
    };
    for (std::uint32_t root = 0; root < graph.size(); ++root) {
        if (lowest[root] == 0) enter(root);
        while (!path.empty()) {
            auto& [node, depth, next_edge] = path.back();
            if (next_edge < graph[node].size()) {
                const std::uint32_t next = graph[node][next_edge];
                if (lowest[next] == 0) {
                    enter(next);
                } else {
                    lowest[node] = std::min(lowest[node], lowest[next]);
                    ++next_edge;
                }
                continue;
            }
            const auto start = static_cast<std::uint32_t>(result.order.size());
            for (const bool is_root = lowest[node] == depth; is_root && open.size() >= depth;
                 open.pop_back()) {
                lowest[open.back()] = finished;
                result.of[open.back()] = start;
                result.order.push_back(open.back());
            }
            path.pop_back();
        }
    }
    return result;
}

}  // namespace plyx::detail
