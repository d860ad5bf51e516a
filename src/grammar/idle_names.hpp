// Warnings of names that are defined and then take no part in the language.
#pragma once

#include "grammar/definition.hpp"
#include "language/language.hpp"

namespace plyx::detail {

void warn_of_stray_pieces(const Definition& definition, Diagnostics& diagnostics);
// Of those that no production uses, and those that no token rule makes.
void warn_of_idle_terminals(const Definition& definition, const Language& language,
                            Diagnostics& diagnostics);

}  // namespace plyx::detail
