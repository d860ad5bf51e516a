// A cure for a shadowed rule is printed only after a trial: the definition is changed as it says,
// and the lexer is built again.
#pragma once

#include "grammar/definition.hpp"
#include "language/language.hpp"
#include "tables/table_set.hpp"

namespace plyx::detail {

// Fills in the cures of the lexer's shadowings.
void add_lexer_cures(const Definition& definition, const Language& language, TableSet& tables,
                     const BuildOptions& options);

}  // namespace plyx::detail
