// Finds the scopes and the names of a typed tree, and the definition of each use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/language/ids.hpp"
#include "plyx/detail/tree_data.hpp"
#include "runtime/names/name_rules.hpp"

namespace plyx::detail {

using NameId = Id<struct NameTag>;
using ScopeId = Id<struct ScopeTag>;

constexpr ScopeId root_scope{0};

// One definition or one use. Its pointers are valid for as long as its tree is.
struct FoundName {
    bool is_use() const { return rule->role == NameDirective::Role::refer; }
    Span span() const { return {child->begin, child->end}; }

    std::string_view text;
    const NameRule* rule;
    const NodeData* node;   // the one that the rule is about
    const NodeData* child;  // the one that is the name
    // The scope that a definition belongs to, or in which the search for a use starts.
    ScopeId scope;
    // True if this definition is visible only after its node, and not in all of its scope.
    bool follows_node = false;
    // The definition that this name means. A definition points at itself, unless it is a duplicate.
    std::optional<NameId> definition = {};
    // The uses of one definition form a linked list, which starts at the definition.
    std::optional<NameId> next_use = {};
};

struct FoundScope {
    ScopeId parent;
    std::uint32_t depth = 0;
    // The offsets at which new text would be in it; none if it starts at a child that is absent.
    std::optional<Span> extent = {};
};

struct ResolvedNames {
    // A second `%define` of a name in one scope. Uses mean the first.
    struct Duplicate {
        NameId first, second;
    };

    // Takes time in proportion to the tree, and does not recurse.
    ResolvedNames(const TreeData& tree, const NameRules& rules);

    // The name that holds the byte at `offset`, or else the one that ends there.
    std::optional<NameId> at(std::size_t offset) const;
    // The definitions that a name at `offset` could mean, the nearest first.
    std::vector<NameId> visible(std::size_t offset) const;

    IdVector<NameId, FoundName> names;
    IdVector<ScopeId, FoundScope> scopes;
    std::vector<NameId> written;    // all but the implied ones, in the order of the input
    std::vector<NameId> by_effect;  // the definitions, in the order in which they become visible
    std::vector<Duplicate> duplicates;
};

}  // namespace plyx::detail
