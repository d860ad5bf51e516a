// Finds the rules and the labelled children that could start at the next token, for completion.
#pragma once

#include <set>
#include <span>
#include <string>

#include "runtime/parser/simulator.hpp"

namespace plyx::detail {

struct Beginnings {
    std::set<std::string> rules;
    std::set<std::string> labels;  // each as NODE.LABEL, with the names of the typed tree
};

// `terminals` are those that can follow `stack`.
Beginnings find_beginnings(const Grammar& grammar, Simulator& simulator, Simulator::Stack stack,
                           std::span<const TerminalId> terminals, bool follows_line_break);

}  // namespace plyx::detail
