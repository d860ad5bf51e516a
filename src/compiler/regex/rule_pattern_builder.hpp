// Builds what the tables hold about single rules, beside the DFA.
#pragma once

#include <vector>

#include "compiler/regex/classes.hpp"
#include "compiler/regex/lexer_nfa.hpp"

namespace plyx::detail {

// The traits of every rule, except for those that only `%contextual` needs.
IdVector<TokenRuleId, RuleTraits> find_rule_traits(const LexerNfa& lexer);

// A pattern for each rule that has groups or a trailing context, or backtracks.
std::vector<RulePattern> build_rule_patterns(const Lexicon& lexicon, const LexerNfa& lexer,
                                             const Classes& classes);

}  // namespace plyx::detail
