// `%prefer first`: chooses from a forest the tree that a top-down parser would find, if it tried
// alternatives in order, made repetitions as long as it could, and had unlimited lookahead. That is
// ANTLR 4's choice (Parr, Harwell and Fisher, "Adaptive LL(*) parsing", 2014).
//
// Such a parser describes a tree by its decisions, from left to right, and finds the tree whose
// list is least. Each plain rule remembers the decisions that it stands for. With
//
//     s : 'if' s ['else' s] | 'x'
//
// the first alternative is choice 0, and so is an option that is present. `if if x else x` has two
// readings:
//
//     if (if x else x)      0 0 1 0 1 1
//     if (if x) else x      0 0 1 1 0 1
//
// The first is less, so the `else` goes to the inner `if`. Two lists for one symbol over one text
// are never prefixes of each other, so the least tree is made of least subtrees, and each packed
// node can be settled alone.
//
// Local precedence is the exception. The right operand of an operator may itself use only operators
// from some level on, its bound, so the best derivation of a node depends on that bound.
#pragma once

#include <span>

#include "runtime/forest/forest.hpp"

namespace plyx::detail {

// Leaves one derivation in each node of the trees under `roots`. Comparing two derivations costs a
// step for each node in which they differ.
void keep_first_readings(const Grammar& grammar, Forest& forest, std::span<const ForestId> roots,
                         StepBudget& budget);

}  // namespace plyx::detail
