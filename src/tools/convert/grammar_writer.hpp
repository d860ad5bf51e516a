// A Bison grammar as the directives and productions of a `.plyx` file.
#pragma once

#include <string>

#include "tools/convert/terminals.hpp"

namespace plyx::detail::conversion {

// Takes a grammar that resolves without errors, and warns of what changes.
std::string write_grammar(const BisonFile& bison, Terminals& terminals, bool has_scanner,
                          Diagnostics& warnings);

}  // namespace plyx::detail::conversion
