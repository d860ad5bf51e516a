// What can be wrong with templates and their uses, before any is expanded.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grammar/symbol_table.hpp"

namespace plyx::detail {

// The alternatives of each template, by its name.
using Templates = std::map<std::string, std::vector<AlternativeId>>;

// If this reports nothing, each use has the right arguments and leads to finitely many instances.
void check_templates(const Definition& definition, const Templates& templates,
                     const SymbolTable& symbols, Diagnostics& diagnostics);

}  // namespace plyx::detail
