#include "parse/sure_moves.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace plyx::detail {
namespace {

using Rivals = std::set<std::optional<TerminalId>>;

bool is_in_doubt(const ParserTables& tables, StateId state, TerminalId terminal,
                 const Rivals& rivals) {
    const Move move = tables.action(state, terminal);
    if (move.kind() != Move::Kind::reduce || !tables.states[state].needs_lookahead) return false;
    return std::ranges::any_of(rivals, [&](std::optional<TerminalId> rival) {
        // After a dropped match, any token may come.
        if (!rival) return true;
        const Move other = tables.action(state, *rival);
        return other != move && other.kind() != Move::Kind::error;
    });
}

}  // namespace

std::optional<ParserTables> keep_sure_moves(const ParserTables& tables, const LexerTables& lexer) {
    std::map<TerminalId, Rivals> contested;
    for (const std::vector<TokenContest>& of_state : lexer.contests) {
        for (const TokenContest& contest : of_state)
            contested[contest.terminal].insert(contest.rivals.begin(), contest.rivals.end());
    }
    if (contested.empty()) return std::nullopt;

    SparseTableBuilder actions;
    for (const StateId state : tables.states.ids()) {
        std::map<std::uint32_t, std::uint32_t> moves;
        tables.actions.for_each(state.index, [&](std::size_t column, std::uint32_t bits) {
            moves.emplace_hint(moves.end(), static_cast<std::uint32_t>(column), bits);
        });
        for (const auto& [terminal, rivals] : contested) {
            if (is_in_doubt(tables, state, terminal, rivals)) moves[terminal.index] = Move().bits();
        }
        std::vector<SparseTableBuilder::Entry> row;
        row.reserve(moves.size());
        for (const auto& [column, bits] : moves) row.push_back({column, bits});
        actions.add_row(row);
    }
    ParserTables sure = tables;
    sure.actions = std::move(actions).finish();
    return sure;
}

}  // namespace plyx::detail
