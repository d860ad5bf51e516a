// The shortest way to finish a parse: the terminals that it takes, and the rules that it closes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/input/parse_context.hpp"
#include "runtime/parser/simulator.hpp"

namespace plyx::detail {

// Returns a short sequence of terminals after which the tables accept the input, or nothing if it
// finds none.
std::optional<std::vector<TerminalId>> find_ending(const ParseContext& context,
                                                   Simulator& simulator, Simulator::Stack stack);

// Lists the rules that a parse has begun and not finished, innermost first and the start symbol
// last. Where the stack leaves a choice, they are those on the shortest way to the end.
std::vector<NonterminalId> open_rules(const Grammar& grammar, const ParserTables& tables,
                                      std::span<const StateId> stack);

}  // namespace plyx::detail
