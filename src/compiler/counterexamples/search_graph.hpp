// What the searches for counterexamples share: the automaton that they walk, the conflict that they
// start from, and the form of their answers.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "compiler/lr/lookaheads.hpp"
#include "plyx/report.hpp"

namespace plyx::detail {

// A length that stands for "impossible". Two of them can be added without overflow.
constexpr std::uint32_t unreachable = std::numeric_limits<std::uint32_t>::max() / 2;

// The paths from the start states to each other state, to be walked backwards.
struct Paths {
    struct State {
        StateId core;                       // the LR(0) state with the same kernel
        std::vector<StateId> predecessors;  // the first is on a shortest path
        std::uint32_t distance = unreachable;
    };

    IdVector<StateId, State> states;
};

// Precedence takes moves out of the tables, but a derivation may use any of them, so the searches
// walk the LR(0) automaton. Only the path to a conflict follows the tables, so that an example
// begins with symbols that do lead the parser there.
struct SearchGraph {
    SearchGraph(const Grammar& of_grammar, const ParserTables& tables);

    StateId core_of(StateId state) const { return of_tables.states[state].core; }
    // Returns the symbol whose transitions lead to the state. A start state has none.
    SymbolId symbol_before(StateId core) const;
    // Counts the symbols after the dot that cannot be empty.
    std::uint32_t rest_length(RuleId rule, std::size_t dot) const { return rests_[rule][dot]; }

    const Grammar& grammar;
    Automaton automaton;
    Lookaheads lookaheads;
    Paths of_tables, of_automaton;

private:
    IdVector<RuleId, std::vector<std::uint32_t>> rests_;
};

// Two moves of one state of the tables, on one terminal.
struct ConflictSite {
    StateId state;
    TerminalId terminal;
    std::array<std::optional<RuleId>, 2> reductions;  // the first is none for a shift
};

// A derivation, as the moves of an LR parser that can shift nonterminals too.
struct Trace {
    struct Step {
        enum class Kind { shift, reduce, vanish };  // `vanish` pushes a symbol that derives nothing

        Kind kind = Kind::shift;
        SymbolId symbol;
        RuleId rule;

        static Step shift(SymbolId symbol) { return {Kind::shift, symbol, {}}; }
        static Step reduce(RuleId rule) { return {Kind::reduce, {}, rule}; }
    };

    std::vector<SymbolId> prefix;  // the stack at the conflict
    std::vector<Step> steps;       // the moves from there on, until the stack holds one symbol
};

Derivation derivation_of(const Grammar& grammar, const Trace& trace);

}  // namespace plyx::detail
