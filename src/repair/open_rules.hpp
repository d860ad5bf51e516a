// The rules that a parse has begun and not finished.
#pragma once

#include <span>
#include <vector>

#include "language/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// Innermost first, and the start symbol last. Where the stack leaves a choice, they are those on
// the shortest way to the end of the input.
std::vector<NonterminalId> open_rules(const Grammar& grammar, const ParserTables& tables,
                                      std::span<const StateId> stack);

}  // namespace plyx::detail
