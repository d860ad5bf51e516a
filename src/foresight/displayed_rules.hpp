// Lets a message say "an expression" for all the terminals that can start one.
#pragma once

#include <span>
#include <string>

#include "forest/graph_stack.hpp"

namespace plyx::detail {

// Of the displayed rules that can come after `stacks`: by terminal, the text of the one that stands
// for it, or null.
IdVector<TerminalId, const std::string*> find_displayed_rules(const Grammar& grammar,
                                                              const ParserTables& tables,
                                                              GraphStack& stacks,
                                                              std::span<const TerminalId> expected);

}  // namespace plyx::detail
