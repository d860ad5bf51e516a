// Decides where an alternative with many options can be cut into tails without changing the parser.
//
// Each option doubles the plain rules of its alternative, so ten of them make 1,024 rules and some
// 3,000 states. Folding keeps that linear. It moves the items after a cut into a helper rule, the
// tail, which spells all that they spell but the empty text:
//
//     h : 'X' a? b? c?     becomes     h : 'X' a? T1?     T1 : b T2? | T2     T2 : c
//
// A tail ends where its alternative ends. So it is reduced on the same lookahead as the whole
// alternative would be, and the grammar stays LR(1) if it was. Four things can still depend on the
// symbols of one plain rule being together, and no cut separates them:
//
//  - Spellings that occur twice. `a? a?` spells `a` in two ways, and in one rule the second way is
//    dropped. Across a cut it would be a conflict.
//  - Precedence, which a rule takes from its last terminal. A tail with no terminal would lose it.
//  - Inline rules, whose actions run from left to right when their user is reduced.
//  - Right recursion, by which the tree knows a list.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "frontend/resolve/expansions.hpp"

namespace plyx::detail {

// `parts` has the expansions of each item of an alternative of `lhs`. Element i of the result tells
// whether a tail may start at item i. `ranked` has the names of the terminals that would give
// their precedence to the alternative.
std::vector<bool> find_safe_cuts(std::span<const Expansions> parts, NonterminalId lhs,
                                 const std::set<std::string>& ranked, const Grammar& grammar);

}  // namespace plyx::detail
