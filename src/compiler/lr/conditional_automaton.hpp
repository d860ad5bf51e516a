// The LR(0) automaton of a grammar whose rules have conditions: flags, restrictions and insertions.
//
// The problem. ECMAScript defines these by copying rules: `expr[+In]` and `expr[-In]` are two
// nonterminals, and so are `expr` and "an `expr` that does not start with '{'". Textmapper makes
// those copies. But each copy would then need its own node, class, type and action, and a column in
// the tables. We keep the grammar as it is, and let the states remember the conditions instead.
//
// Each item carries the flags that hold in its rule. A closure opens only the rules whose guards
// hold, and two kernels are one state only if their flags agree too.
//
// A restriction is about the next token, so it concerns one state alone. The closure hands it down
// to the rules that it opens, and drops each item whose next symbol is barred. With
//
//     stmt : !'{' expr ';' | '{' stmt* '}'         expr : NAME | '{' '}'
//
// the first state has no item `expr : • '{' '}'`, so a '{' leads to a state that has only the
// block. A restriction that reaches the end of a rule applies to the lookaheads of that reduction.
// The token is the same after an empty rule, so this also covers a symbol that can be empty.
//
// The price is that a goto cannot tell under which conditions its nonterminal was parsed. So one
// state must not open a nonterminal under two sets of conditions that give it different texts. That
// is reported as an error. With copies, it would nearly always be a reduce/reduce conflict.
//
// The empty rule of an `%insert` is no ordinary reduction, since it yields to every other move. It
// is listed apart, and takes part in no conflict.
#pragma once

#include <optional>

#include "compiler/lr/automaton.hpp"

namespace plyx::detail {

std::optional<Automaton> build_conditional_lr0(const Grammar& grammar, Allowance allowance,
                                               Diagnostics& diagnostics);

// Whether the parser can go through the whole rule from `origin`, which has a goto on its left-hand
// side, and then reduce it. Only conditions can prevent that.
bool can_reduce_from(const Grammar& grammar, const Automaton& automaton, StateId origin,
                     RuleId rule);

}  // namespace plyx::detail
