// Token rules for a Bison grammar that comes without its scanner.
#pragma once

#include <string>

#include "convert/terminals.hpp"

namespace plyx::detail::conversion {

// One for each token whose alias looks like its text, as in `%token AS "as"`.
std::string write_alias_rules(const BisonFile& bison, Terminals& terminals, Diagnostics& warnings);

}  // namespace plyx::detail::conversion
