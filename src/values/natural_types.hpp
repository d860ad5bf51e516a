// The type that each nonterminal has by its own rules, before its uses are looked at.
#pragma once

#include <optional>
#include <vector>

#include "language/grammar.hpp"
#include "types/user_code.hpp"

namespace plyx::detail {

// By rule; null for a rule with no action.
using RuleActions = IdVector<RuleId, const Action*>;

struct NaturalType {
    const ValueType* type = nullptr;
    std::optional<RuleId> rule;  // that gives the type; none where only a use can
    bool from_action = false;
};

// The item whose value a rule with no action passes on, if it has one.
const Shape* passed_item(const Rule& rule);

// A nonterminal has the type that its actions return. Without actions it has that of what it
// passes on, where a value goes before a bare token.
IdVector<NonterminalId, NaturalType> find_natural_types(const Grammar& grammar,
                                                        const RuleActions& actions,
                                                        const TokenSemantics& tokens,
                                                        Diagnostics& diagnostics);

}  // namespace plyx::detail
