// Checks the names in `%highlight` and `%outline`.
#pragma once

#include "frontend/resolve/symbol_table.hpp"
#include "model/language/editor_hints.hpp"
#include "model/language/lexicon.hpp"

namespace plyx::detail {

EditorHints resolve_hints(const Definition& definition, const Lexicon& lexicon,
                          SymbolTable& symbols, Diagnostics& diagnostics);

}  // namespace plyx::detail
