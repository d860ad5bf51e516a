// A parser's states as C++: each is a label, and each move a jump.
#pragma once

#include <optional>
#include <string>

#include "language/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// The PLYX_CODED_DRIVER for which the code is written.
constexpr int coded_driver_version = 1;

// A lambda that converts to a CodedDriver. There is none for a lexer, or for a grammar so large
// that it would be slow to compile.
std::optional<std::string> driver_source(const Grammar& grammar, const ParserTables& tables);

}  // namespace plyx::detail
