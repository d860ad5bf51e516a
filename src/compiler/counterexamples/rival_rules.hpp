// Finds where two sentences that begin alike are first read by different rules.
//
// A conflict often shows far from its cause. In a language where a statement can be a block or an
// object, these two sentences have a conflict between `label : NAME` and `key : NAME`:
//
//     '{' NAME • ':' statement '}'          '{' NAME • ':' expression '}' ';'
//
// But the cause is the '{', which belongs to `block` in one and to `object` in the other. The same
// pair of rules lies behind the conflicts of everything else that can follow a '{'.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "model/language/grammar.hpp"
#include "plyx/report.hpp"

namespace plyx::detail {

struct RivalRules {
    std::string symbol;
    std::array<RuleId, 2> rules;  // the two that take the symbol, in the order of the grammar
};

// Returns the first symbol before the conflict that the derivations give to different alternatives.
// There is none if they begin with different symbols, or part only at the conflict.
std::optional<RivalRules> find_rival_rules(const Grammar& grammar,
                                           const std::array<Derivation, 2>& derivations);

}  // namespace plyx::detail
