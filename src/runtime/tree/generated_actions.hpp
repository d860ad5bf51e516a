// Whether the tree actions of a generated parser fit the tree that is being built.
//
// They were written for one kind of tree, and for the labels and node names that the grammar had
// then. None of that shapes the tables, so it needs a check of its own.
#pragma once

#include <cstdint>

#include "plyx/detail/generated_parser.hpp"
#include "runtime/parser/program.hpp"

namespace plyx::detail {

// Hashes all that the actions depend on. `tree` is a result of `TreeBuilder::bind`.
std::uint64_t hash_tree_rules(const Grammar& grammar, const RuleSemantics& tree);

// Puts the parser's actions in the place of those in `tree`, if they do the same.
void use_generated_actions(const GeneratedParser& parser, const Grammar& grammar,
                           RuleSemantics& tree);

}  // namespace plyx::detail
