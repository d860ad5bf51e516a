// The C++ names of a typed tree's classes and accessors.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "runtime/tree/ast_schema.hpp"

namespace plyx::detail {

struct AstNames {
    // Throws a GrammarError with every clash of names.
    AstNames(const Grammar& grammar, const AstSchema& schema);

    IdVector<AstTypeId, std::string> types;
    std::vector<std::string> accessors;  // by label; the first is unused
    // The second name of a class: that of a rule whose only alternative ends in `-> name`.
    std::vector<std::pair<std::string, AstTypeId>> aliases;
};

}  // namespace plyx::detail
