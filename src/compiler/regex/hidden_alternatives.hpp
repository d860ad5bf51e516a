// Finds alternatives that an earlier one hides. The first alternative that matches wins, so in
// `<|<=` the second never does.
#pragma once

#include <vector>

#include "compiler/regex/classes.hpp"
#include "compiler/regex/lexer_nfa.hpp"

namespace plyx::detail {

// Gives at most one finding for each rule. It adds candidates to `lexer`, which no lexer state
// uses.
std::vector<Shadowing> find_hidden_alternatives(const Lexicon& lexicon, LexerNfa& lexer,
                                                const Classes& classes, const Cancel& cancel);

}  // namespace plyx::detail
