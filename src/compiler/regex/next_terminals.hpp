// Answers questions about which terminals can come at the same place, for the warnings of
// `%contextual`.
//
// The lookaheads of an LR state cannot answer them, since LALR merges those of different places. So
// a search starts in each state that can be on top of the stack, and runs the parser on the
// terminals in question. Whenever a reduction pops more than is known of the stack, it tries every
// predecessor state. Terminals are given by name, so that the answers also serve a changed lexer
// with other numbers.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

class NextTerminals {
public:
    // Both must outlive it. If the tables are empty, no terminal can come anywhere.
    NextTerminals(const Grammar& grammar, const ParserTables& tables)
        : grammar_(grammar), tables_(tables) {}

    // A quick test, by FOLLOW sets. If it fails, so does `can_come_together`.
    bool may_come_together(std::string_view one, std::string_view other);
    // Whether some stack could take either terminal.
    bool can_come_together(std::string_view one, std::string_view other);
    // Whether some stack could take `one`, but none of `others`.
    bool can_come_without(std::string_view one, std::span<const std::string_view> others);

private:
    // How far the parser has got with a terminal. It is shifted if `pops_left` is 0. Otherwise a
    // reduction to `lhs` has that many more states to pop.
    struct Progress {
        TerminalId terminal;
        std::size_t pops_left = 0;
        NonterminalId lhs = {};

        friend auto operator<=>(const Progress&, const Progress&) = default;
    };

    // The lowest known state of a stack. Both `wanted` must be shifted, and no `unwanted` may be.
    struct Point {
        StateId state;
        std::pair<Progress, Progress> wanted;
        std::vector<Progress> unwanted;

        friend bool operator<(const Point& left, const Point& right) {
            return std::tie(left.state, left.wanted, left.unwanted) <
                   std::tie(right.state, right.wanted, right.unwanted);
        }
    };

    void prepare();
    const std::vector<StateId>& tops_before(TerminalId terminal);
    std::vector<StateId> tops_before_both(std::string_view one, std::string_view other);
    bool search(std::span<const StateId> tops, TerminalId one, TerminalId other,
                std::span<const TerminalId> unwanted);
    std::vector<Move> moves_of(StateId state, TerminalId terminal) const;
    std::vector<Progress> run_from(std::vector<StateId> stack, TerminalId terminal) const;
    std::vector<Progress> pop_to(StateId state, Progress progress);

    const Grammar& grammar_;
    const ParserTables& tables_;
    std::map<std::string_view, TerminalId> terminals_;
    IdVector<StateId, std::vector<StateId>> predecessors_;
    std::vector<StateId> tops_;  // the start states, and those that a shift leads to
    std::map<StateId, NonterminalId> goto_targets_;  // with the symbol that leads to each
    std::map<TerminalId, std::vector<StateId>> tops_before_;
    // The results of `run_from` after a reduction, which many searches come to.
    std::map<std::tuple<StateId, NonterminalId, TerminalId>, std::vector<Progress>> after_goto_;
};

}  // namespace plyx::detail
