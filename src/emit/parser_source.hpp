// A parser's states as C++: each is a label, and each move a jump.
#pragma once

#include <optional>
#include <string>

#include "emit/scanner_source.hpp"
#include "language/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// Defines the function `parse`. There is none for a lexer, or for a grammar so large that it would
// be slow to compile. `scanner` may be null.
std::optional<std::string> parser_source(const Grammar& grammar, const ParserTables& tables,
                                         const ScannerSource* scanner);

}  // namespace plyx::detail
