// `%inline`: replaces each use of such a rule by each of its plain rules.
#pragma once

#include <cstddef>

#include "language/grammar.hpp"

namespace plyx::detail {

// No inline rule is recursive, and the rules have their precedence.
void expand_inline_rules(Grammar& grammar, std::size_t max_expansions, Diagnostics& diagnostics);

}  // namespace plyx::detail
