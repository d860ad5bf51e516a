// Expands the rules that are marked `%inline`, as Menhir does. With `op : '+' | '*'`, the rule
// `e : e op e` becomes `e : e '+' e | e '*' e`, and each of those has its operator's precedence.
#pragma once

#include <cstddef>

#include "model/language/grammar.hpp"

namespace plyx::detail {

// The rules must have their precedence already, and no inline rule may be recursive.
void expand_inline_rules(Grammar& grammar, std::size_t max_expansions, Diagnostics& diagnostics);

}  // namespace plyx::detail
