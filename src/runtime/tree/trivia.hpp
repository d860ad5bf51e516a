// Adds the text between a tree's tokens to the tree, so that its leaves spell the whole input.
#pragma once

#include <memory>

#include "plyx/detail/tree_data.hpp"
#include "runtime/input/parse_context.hpp"

namespace plyx::detail {

// Puts `context.trivia` in the order of the input. A token that the parser drops is noted late,
// after the comments that the lexer has passed meanwhile.
void sort_trivia(ParseContext& context);

// A copy of `tree` with a leaf for each piece of the parse's trivia. The leaf goes to the innermost
// node that has text on both sides of it, or else to the root.
std::shared_ptr<TreeData> with_trivia(const TreeData& tree, ParseContext& context,
                                      NonterminalId start);

}  // namespace plyx::detail
