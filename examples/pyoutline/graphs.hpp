// The call graph and the class graph of one file, as DOT.
#pragma once

#include <iosfwd>
#include <vector>

#include "outline.hpp"

namespace pyoutline {

// An edge leads from a caller to what it calls.
void print_call_graph(std::ostream& out, const std::vector<Definition>& definitions,
                      const std::vector<Call>& calls);

// An edge leads from a class to its base.
void print_class_graph(std::ostream& out, const std::vector<Definition>& definitions);

}  // namespace pyoutline
