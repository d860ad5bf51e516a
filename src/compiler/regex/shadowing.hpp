// Finds the token rules that never win, those that an earlier rule cuts short, and those whose text
// a quoted terminal takes. The finished DFAs show which rules lose, and a search then finds an
// example.
#pragma once

#include "compiler/regex/determinizer.hpp"
#include "compiler/regex/next_terminals.hpp"
#include "model/language/language.hpp"

namespace plyx::detail {

// `determinizer` is the one that has built the DFAs of `tables`.
std::vector<Shadowing> find_shadowings(const Language& language, const LexerNfa& lexer,
                                       const Classes& classes, const Determinizer& determinizer,
                                       const LexerTables& tables, NextTerminals& next_terminals);

}  // namespace plyx::detail
