// Checks the names in `%highlight` and `%outline`.
#pragma once

#include "grammar/symbol_table.hpp"
#include "language/editor_hints.hpp"
#include "language/lexicon.hpp"

namespace plyx::detail {

EditorHints resolve_hints(const Definition& definition, const Lexicon& lexicon,
                          SymbolTable& symbols, Diagnostics& diagnostics);

}  // namespace plyx::detail
