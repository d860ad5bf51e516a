// What the searches for examples share: the automaton, the conflict and the form of an answer.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "lr/lookaheads.hpp"
#include "plyx/report.hpp"

namespace plyx::detail {

constexpr std::uint32_t no_way = std::numeric_limits<std::uint32_t>::max() / 2;

// The ways from the start states to the others.
struct Routes {
    struct State {
        StateId core;                       // the LR(0) state with the same kernel
        std::vector<StateId> predecessors;  // the first is on a shortest way
        std::uint32_t distance = no_way;
    };

    IdVector<StateId, State> states;
};

// Precedence takes moves out of the tables, and the searches need all of them: they read the LR(0)
// automaton. Only the way to a conflict follows the tables, so that the parser can come there.
struct Atlas {
    Atlas(const Grammar& of_grammar, const ParserTables& tables);

    StateId core_of(StateId state) const { return of_tables.states[state].core; }
    // The symbol that leads to a state which is no start state.
    SymbolId symbol_before(StateId core) const;
    // How many symbols after the dot cannot be empty.
    std::uint32_t rest_length(RuleId rule, std::size_t dot) const { return rests_[rule][dot]; }

    const Grammar& grammar;
    Automaton automaton;
    Lookaheads lookaheads;
    Routes of_tables, of_automaton;

private:
    IdVector<RuleId, std::vector<std::uint32_t>> rests_;
};

// Two moves of one state of the tables, on one terminal.
struct ConflictSite {
    StateId state;
    TerminalId terminal;
    std::array<std::optional<RuleId>, 2> reductions;  // the first is none for a shift
};

// The moves of an LR parser that can also shift a nonterminal.
struct Play {
    struct Step {
        enum class Kind { shift, reduce, vanish };  // `vanish` pushes a symbol that derives nothing

        Kind kind = Kind::shift;
        SymbolId symbol;
        RuleId rule;

        static Step shift(SymbolId symbol) { return {Kind::shift, symbol, {}}; }
        static Step reduce(RuleId rule) { return {Kind::reduce, {}, rule}; }
    };

    std::vector<SymbolId> prefix;  // the stack at the conflict
    std::vector<Step> steps;       // from there on, until the stack holds one symbol
};

Derivation derivation_of(const Grammar& grammar, const Play& play);

}  // namespace plyx::detail
