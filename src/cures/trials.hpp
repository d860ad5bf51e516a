// A cure is printed only after a trial: the grammar is changed as it says, and built again.
#pragma once

#include <vector>

#include "grammar/definition.hpp"
#include "plyx/settings.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// At most one for each group of conflicts. With it the group is gone, and no new warning comes.
std::vector<Cure> find_cures(const Definition& definition, const Grammar& grammar,
                             const ParserTables& tables, const BuildOptions& options);

}  // namespace plyx::detail
