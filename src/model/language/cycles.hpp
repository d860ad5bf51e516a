// Finds cycles: nonterminals that derive just themselves, as `a` does by `a : b a` if `b` can be
// empty. A cycle gives some input endlessly many derivations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/language/grammar.hpp"

namespace plyx::detail {

// A rule whose left-hand side derives itself through `rhs[position]`, with all else empty.
struct CyclicRule {
    RuleId rule;
    std::size_t position;
    std::uint32_t cycle;  // the same for the rules of nonterminals that derive each other
};

// With `units_only`, it finds only cycles in which each rule has one symbol.
std::vector<CyclicRule> find_cyclic_rules(const Grammar& grammar, bool units_only = false);

}  // namespace plyx::detail
