// Lists the tokens that a parser reads from an input. Under `%contextual` they depend on the
// parser's state, so a lexer alone cannot tell.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx::detail {

// If an error ends the parse, the rest of the input is scanned with all token rules competing.
std::vector<Diagnostic> visit_taken_tokens(const ParserBase& parser, std::istream& in,
                                           std::string name, const Options& options,
                                           const std::function<void(const Token&)>& visit);

}  // namespace plyx::detail
