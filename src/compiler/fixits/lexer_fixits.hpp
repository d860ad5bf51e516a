// A fix-it for a shadowed rule is printed only after a trial: the definition is changed as it says,
// and the lexer is built again.
#pragma once

#include "frontend/resolve/definition.hpp"
#include "model/language/language.hpp"
#include "model/tables/table_set.hpp"

namespace plyx::detail {

// Fills in the fix-its of each token rule that loses texts to another.
void add_lexer_fixits(const Definition& definition, const Language& language, TableSet& tables,
                      const BuildOptions& options);

}  // namespace plyx::detail
