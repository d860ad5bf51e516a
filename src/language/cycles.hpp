// Nonterminals that can derive themselves and nothing else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "language/grammar.hpp"

namespace plyx::detail {

// A rule whose left-hand side derives itself through `rhs[position]`, with all else empty.
struct CyclicRule {
    RuleId rule;
    std::size_t position;
    std::uint32_t cycle;  // the same for the rules of nonterminals that derive each other
};

// With `units_only`, just the cycles of rules that have one symbol.
std::vector<CyclicRule> find_cyclic_rules(const Grammar& grammar, bool units_only = false);

}  // namespace plyx::detail
