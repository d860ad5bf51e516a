// Finds the rules that never win, and those that an earlier rule cuts short.
#pragma once

#include "regex/determinizer.hpp"

namespace plyx::detail {

// `determinizer` has made the automata of `tables`.
std::vector<Shadowing> find_shadowings(const Lexicon& lexicon, const Contenders& contenders,
                                       const Classes& classes, const Determinizer& determinizer,
                                       const LexerTables& tables);

}  // namespace plyx::detail
