// Writes the tree builder's action for each rule as C++, in the steps of
// plyx/detail/generated_tree.hpp. The library's own action finds out at each reduction what the
// rule's symbols are and which labels they get. Here that is decided once.
#pragma once

#include <string>

#include "runtime/parser/program.hpp"

namespace plyx::detail {

// Defines the array `tree_actions`. `tree` is a result of `TreeBuilder::bind`.
std::string tree_source(const Grammar& grammar, const RuleSemantics& tree);

}  // namespace plyx::detail
