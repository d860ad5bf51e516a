#include "compiler/regex/delimiter.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

// Lists the nodes that a match passes at most once and can backtrack into, each after its parts.
void add_outer_nodes(Regex& regex, std::vector<Regex*>& nodes) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::sequence || regex.kind == Kind::choice || regex.kind == Kind::capture ||
        (regex.kind == Kind::repeat && regex.max <= 1)) {
        for (Regex& part : regex.parts) add_outer_nodes(part, nodes);
    }
    nodes.push_back(&regex);
}

// The same text must match at another place, so whatever looks at its surroundings is left out.
Regex without_assertions(Regex regex) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::peek || regex.kind == Kind::lookaround) return {};
    if (regex.kind == Kind::atomic || regex.kind == Kind::capture) regex.kind = Kind::sequence;
    for (Regex& part : regex.parts) part = without_assertions(std::move(part));
    regex.lazy = false;
    return regex;
}

}  // namespace

void find_delimiter(Pattern& pattern) {
    std::size_t references = 0;
    for_each_node(pattern.root, [&](const Regex& node) {
        if (node.kind == Regex::Kind::backreference) ++references;
    });
    if (references != 1) return;

    std::vector<Regex*> nodes;
    add_outer_nodes(pattern.root, nodes);
    const auto reference = std::ranges::find(nodes, Regex::Kind::backreference, &Regex::kind);
    if (reference == nodes.end() || (*reference)->ignorecase) return;
    const auto group = std::find_if(nodes.begin(), reference, [&](const Regex* node) {
        return node->kind == Regex::Kind::capture && node->group == (*reference)->group;
    });
    const auto is_loop = [](const Regex* node) { return node->max == unbounded; };
    if (std::none_of(group, reference, is_loop)) return;

    (*reference)->parts.push_back(without_assertions(**group));
    if (boost_reason(pattern.root)) {
        (*reference)->parts.clear();
    } else {
        pattern.delimiter = (*group)->group;
    }
}

}  // namespace plyx::detail
