// The command reads CRLF as LF, which some token rules do not expect.
#pragma once

#include <vector>

#include "plyx/parser.hpp"
#include "plyx/spec.hpp"

namespace plyx::command {

// The parser's own warnings, and one for each token rule that cannot match without a CRLF.
std::vector<Diagnostic> warnings_with_crlf(const ParserBase& parser, const Spec& spec);

}  // namespace plyx::command
