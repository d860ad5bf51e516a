// Whether two terminals can come at the same place: whether some stack could take either. That is
// exact, where LALR's merged lookaheads would say so too often.
#pragma once

#include <compare>
#include <cstddef>
#include <vector>

#include "tables/parser_tables.hpp"

namespace plyx::detail {

class Meetings {
public:
    // Both must outlive it.
    Meetings(const Grammar& grammar, const ParserTables& tables)
        : grammar_(grammar), tables_(tables) {}

    bool can_meet(TerminalId one, TerminalId other);

private:
    // How far a terminal has got: it is shifted, or its reduction has more states to pop.
    struct Progress {
        std::size_t pops_left = 0;
        NonterminalId lhs = {};

        friend auto operator<=>(const Progress&, const Progress&) = default;
    };

    void find_predecessors();
    std::vector<Move> moves_of(StateId state, TerminalId terminal) const;
    std::vector<Progress> run_from(std::vector<StateId> stack, TerminalId terminal) const;
    std::vector<Progress> pop_to(StateId state, Progress progress, TerminalId terminal) const;

    const Grammar& grammar_;
    const ParserTables& tables_;
    IdVector<StateId, std::vector<StateId>> predecessors_;
    std::vector<StateId> tops_;  // the states in which a token is read first
};

}  // namespace plyx::detail
