// Warns of things in a definition that are valid, but that its author is unlikely to have meant.
#pragma once

#include "frontend/resolve/definition.hpp"
#include "model/language/language.hpp"

namespace plyx::detail {

// Warns of a piece of a pattern that no pattern uses, or that looks like a label in a production.
void warn_of_stray_pieces(const Definition& definition, Diagnostics& diagnostics);

// Warns of terminals that no production uses, and of those that no token rule makes.
void warn_of_unused_terminals(const Definition& definition, const Language& language,
                              Diagnostics& diagnostics);

// Warns of patterns in the notation of flex or POSIX, and of a flag that misses quoted terminals.
void lint_token_rules(const Definition& definition, const Language& language,
                      Diagnostics& diagnostics);

}  // namespace plyx::detail
