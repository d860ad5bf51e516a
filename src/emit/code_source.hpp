// The code that generated source has beside its tables: the scanner and the parser.
#pragma once

#include <string>

#include "api/machine.hpp"

namespace plyx::detail {

// Defines `code`, a `const GeneratedCode*`, in the namespace `space`. It is null where the source
// is compiled without optimization, or with a plyx that it was not written for.
std::string code_source(const Machine& machine, const std::string& space);

}  // namespace plyx::detail
