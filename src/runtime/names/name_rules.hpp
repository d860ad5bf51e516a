// A grammar's directives about names, sorted by the classes of its typed tree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/language/language.hpp"
#include "runtime/tree/ast_schema.hpp"

namespace plyx::detail {

// Says that the descendants of a node at one path of labels are names, and whether they are
// definitions or uses.
struct NameRule {
    NameDirective::Role role;
    std::vector<std::uint32_t> kinds;   // indexes into `NameRules::kinds`
    std::vector<std::uint32_t> labels;  // the way down from the node
    std::optional<std::string> implied;
};

struct NameRules {
    struct OfClass {
        bool opens_scope = false;
        std::uint32_t scope_label = 0;  // of the child at which the scope starts, or 0 for all
        std::vector<NameRule> names = {};
        std::vector<std::uint32_t> list_labels = {};  // those that several children can have
    };

    // Reports each label that its node cannot have.
    NameRules(const Language& language, const AstSchema& schema, Diagnostics& diagnostics);

    std::vector<std::string> kinds;
    IdVector<AstTypeId, OfClass> classes;
};

}  // namespace plyx::detail
