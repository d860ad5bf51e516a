// Writes a parser's states as C++ that looks at the input's bytes, and carries no lookahead token.
//
// A table-driven parser scans a token, and then looks it up once for each reduction and once more
// to shift it. The scanner has told all tokens apart, although the state may care about only one,
// and each lookup ends in a jump that a processor predicts badly.
//
// Here each state is a block of code that looks only as far as it must to choose its move. With
// `e : e '+' e | e '*' e | NUMBER`, the state after `e '+' e` becomes:
//
//     if the next byte is '*'    shift it, and go to the state after `e '*'`
//     if it is '+' or a digit    reduce, without scanning anything, and go to the state after `e`
//     otherwise                  return to the tables
//
// The state that follows a reduction depends on the one beneath it on the stack. Mostly all those
// that can lie there lead to the same one, so the generator decides that too.
//
// Each lexer state gets a function of its own. Only the tables ever switch between them.
//
// Turning states into code is from Pennello (1986, "Very Fast LR Parsing"), and deciding gotos in
// advance is from Horspool and Whitney (1990, "Even Faster LR Parsing"). Both keep a lookahead
// token.
#pragma once

#include <optional>
#include <string>

#include "api/compiled_grammar.hpp"

namespace plyx::detail {

// Says why the language gets no generated parser, or nothing if it gets one.
std::optional<std::string> why_no_generated_parser(const CompiledGrammar& compiled);

// Defines the GeneratedParser `parser`, for a namespace of its own. With `tree`, which is a result
// of `TreeBuilder::bind`, it has the actions for that tree.
std::string parser_source(const CompiledGrammar& compiled,
                          const std::optional<RuleSemantics>& tree);

}  // namespace plyx::detail
