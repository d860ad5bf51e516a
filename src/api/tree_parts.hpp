// Trees and GLR, behind pointers. Only the calls that can need them name `all_tree_parts`, so a
// program on the runtime that uses neither links neither.
#pragma once

#include <memory>

#include "parse/strategy.hpp"
#include "tree/tree_builder.hpp"

namespace plyx::detail {

struct TreeParts {
    decltype(&TreeBuilder::bind) bind;
    decltype(&TreeBuilder::finish) finish;
    std::unique_ptr<Strategy> (*make_forks)(Strategy& inner, Driver& driver,
                                            const Program& tree_program, TreeBuilder& tree);
};

extern const TreeParts all_tree_parts;

}  // namespace plyx::detail
