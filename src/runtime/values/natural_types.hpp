// Finds the type that each nonterminal has by its own rules, before its uses are looked at.
//
// A nonterminal has the type that `g.type` declares, or else the type that its actions return. One
// with neither has the type of what it passes on, so types flow along such rules:
//
//     sum  : sum '+' term     the action returns int
//     term : '(' sum ')'      no action, so `term` is int too
//
// If several types could flow in, they rank in this order: void, the result of an action, the value
// of a token, and a bare Token. The type checker reports the alternatives that differ.
#pragma once

#include "model/language/grammar.hpp"
#include "runtime/types/user_code.hpp"

namespace plyx::detail {

// The user's code for the rules of a grammar.
struct RuleCode {
    IdVector<RuleId, const Action*> actions;                 // null for a rule with no action
    IdVector<NonterminalId, const DeclaredRuleType*> types;  // null without `g.type`
};

struct NaturalType {
    const ValueType* type = nullptr;
    bool is_known = false;  // if false, only a use can decide it, as for `list : item*`
    bool is_fixed = false;  // by `g.type` or by an action, so that no use can change it
    RuleId rule = {};       // the rule that gives the type, unless `g.type` does
};

// The item whose value a rule with no action passes on, if it has one.
const Shape* passed_item(const Rule& rule);

IdVector<NonterminalId, NaturalType> find_natural_types(const Grammar& grammar,
                                                        const RuleCode& code,
                                                        const TokenSemantics& tokens,
                                                        Diagnostics& diagnostics);

}  // namespace plyx::detail
