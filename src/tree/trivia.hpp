// Lays the text between a tree's tokens into it, so that its leaves spell the input.
#pragma once

#include <memory>

#include "input/run.hpp"
#include "plyx/detail/tree_data.hpp"

namespace plyx::detail {

// Each piece goes to the innermost node that has text on both sides of it, or else to the root.
std::shared_ptr<TreeData> with_trivia(const TreeData& tree, Run& run, NonterminalId start);

}  // namespace plyx::detail
