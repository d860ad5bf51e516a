// Token rules for a Bison grammar that comes without its scanner.
#pragma once

#include <string>

#include "tools/convert/terminals.hpp"

namespace plyx::detail::conversion {

// Writes a rule for each token whose alias looks like its text, as in `%token AS "as"`.
std::string write_alias_rules(const BisonFile& bison, Terminals& terminals, Diagnostics& warnings);

}  // namespace plyx::detail::conversion
