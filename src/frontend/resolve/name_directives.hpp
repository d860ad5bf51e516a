// Checks the nodes and the kinds of `%scope`, `%define`, `%declare` and `%refer`. Their labels are
// checked later, against the classes of the typed tree.
#pragma once

#include "frontend/resolve/definition.hpp"
#include "frontend/resolve/symbol_table.hpp"
#include "model/language/name_directives.hpp"

namespace plyx::detail {

NameDirectives resolve_name_directives(const Definition& definition, SymbolTable& symbols,
                                       Diagnostics& diagnostics);

}  // namespace plyx::detail
