#include "compiler/regex/recursion.hpp"

#include <algorithm>

#include "model/language/graph.hpp"

namespace plyx::detail {
namespace {

// A call counts as empty if its `min_width` is 0.
bool can_be_empty(const Regex& regex) {
    switch (regex.kind) {
        case Regex::Kind::set:
        case Regex::Kind::call:
            return regex.min_width == 0;
        case Regex::Kind::lookaround:
            return true;
        case Regex::Kind::choice:
            return std::ranges::any_of(regex.parts, can_be_empty);
        case Regex::Kind::repeat:
            return regex.min == 0 || can_be_empty(regex.parts[0]);
        default:
            return std::ranges::all_of(regex.parts, can_be_empty);
    }
}

// Adds the groups that `regex` can call before it has consumed a character.
void add_first_calls(const Regex& regex, std::vector<std::uint32_t>& groups) {
    if (regex.kind == Regex::Kind::call) groups.push_back(static_cast<std::uint32_t>(regex.group));
    for (const Regex& part : regex.parts) {
        add_first_calls(part, groups);
        if (regex.kind == Regex::Kind::sequence && !can_be_empty(part)) break;
    }
}

}  // namespace

std::vector<const Regex*> callable_groups(const Pattern& pattern) {
    std::vector<const Regex*> groups(pattern.group_count + 1, &pattern.root);
    for_each_node(pattern.root, [&](const Regex& node) {
        if (node.kind == Regex::Kind::capture) groups[node.group] = &node;
    });
    return groups;
}

std::optional<EndlessCall> settle_calls(Pattern& pattern) {
    const std::vector<const Regex*> groups = callable_groups(pattern);
    std::vector<Regex*> calls;
    for_each_node(pattern.root, [&](Regex& node) {
        if (node.kind == Regex::Kind::call) calls.push_back(&node);
    });
    for (Regex* call : calls) call->min_width = 1;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (Regex* call : calls) {
            if (call->min_width == 0 || !can_be_empty(*groups[call->group])) continue;
            call->min_width = 0;
            has_changed = true;
        }
    }

    Graph first_calls(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group)
        add_first_calls(*groups[group], first_calls[group]);
    const Components components = find_components(first_calls);
    for (const Regex* call : calls) {
        if (components.is_on_cycle(first_calls, static_cast<std::uint32_t>(call->group)))
            return {{call->group, "this group can call itself before it has matched a character"}};
    }

    std::optional<EndlessCall> found;
    for_each_node(pattern.root, [&](const Regex& node) {
        if (node.kind != Regex::Kind::repeat || node.max != unbounded ||
            !can_be_empty(node.parts[0]))
            return;
        for_each_node(node, [&](const Regex& inner) {
            if (inner.kind == Regex::Kind::call && inner.min_width == 0)
                found = {
                    inner.group,
                    "this group can match the empty text, so a repeat of its call would not end"};
        });
    });
    return found;
}

}  // namespace plyx::detail
