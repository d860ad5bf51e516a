// The tokens of an input as a parser takes them, which under `%contextual` no lexer alone can tell.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx::detail {

// Where an error ends the parse, all rules compete for the rest of the input.
std::vector<Diagnostic> visit_taken_tokens(const ParserBase& parser, std::istream& in,
                                           std::string name, const Options& options,
                                           const std::function<void(const Token&)>& visit);

}  // namespace plyx::detail
