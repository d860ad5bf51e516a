// Finds fix-its for conflicts. Proposing one is guesswork, so a fix-it is printed only after a
// trial: a copy of the grammar is changed as it says, and built again.
#pragma once

#include <vector>

#include "frontend/resolve/definition.hpp"
#include "model/tables/parser_tables.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail {

// Returns at most one fix-it for each group of conflicts. With it the group is gone, and no new
// warning comes.
std::vector<FixIt> find_fixits(const Definition& definition, const Grammar& grammar,
                               const ParserTables& tables, const BuildOptions& options);

}  // namespace plyx::detail
