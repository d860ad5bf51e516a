// The LR(0) automaton: its states, transitions and reductions, without lookaheads. A parse of the
// start symbol number i begins in state i.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "frontend/resolve/allowance.hpp"
#include "model/language/grammar.hpp"
#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

struct Transition {
    SymbolId symbol;
    StateId target;
};

// What the next token must not be, or start.
struct Restriction {
    std::set<SymbolId> barred = {};
    bool same_line = false;

    bool allows(Lookahead next) const {
        return !barred.contains(next.terminal) && !(same_line && next.follows_line_break);
    }
    friend bool operator==(const Restriction&, const Restriction&) = default;
};

// What the conditions of the rules leave to decide when a state's moves are chosen.
struct MoveConditions {
    std::set<TerminalId> same_line_shifts;
    std::map<RuleId, Restriction> restrictions;  // on reductions and insertions
    std::vector<RuleId> insertions;              // These are not among the state's reductions.

    friend bool operator==(const MoveConditions&, const MoveConditions&) = default;
};

struct LrState {
    std::vector<LrItem> kernel;           // sorted
    std::vector<Transition> transitions;  // sorted, so those on terminals come first
    std::size_t shift_count = 0;
    std::vector<RuleId> reductions;                    // sorted
    std::shared_ptr<const MoveConditions> conditions;  // null in most states

    std::span<const Transition> shifts() const { return std::span(transitions).first(shift_count); }
    std::span<const Transition> gotos() const {
        return std::span(transitions).subspan(shift_count);
    }
    // Returns the transition on a symbol, or null if there is none.
    const Transition* on(SymbolId symbol) const;
    // Returns the restriction on a reduction or an insertion, or null if it has none.
    const Restriction* restriction_on(RuleId rule) const;
    // Returns the position of an item in the kernel, which must hold it.
    std::size_t index_of(LrItem item) const;
};

using Automaton = IdVector<StateId, LrState>;

// The limit on states also bounds the work: this many steps count as one state.
constexpr std::size_t lr_steps_per_state = 100;

// Returns none if the states, or the steps to find them, exceed the allowance. Reports the
// conditions that no parser could follow.
std::optional<Automaton> build_lr0(const Grammar& grammar, Allowance allowance,
                                   Diagnostics& diagnostics);

}  // namespace plyx::detail
