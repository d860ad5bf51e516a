#include "model/tables/lr_soundness.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

// It keeps this true: the stack ends in the symbols before the dot of each item of its top state,
// and the state below those has a goto on the item's left-hand side.
class Proof {
public:
    Proof(const Grammar& grammar, const ParserTables& tables)
        : grammar_(grammar),
          tables_(tables),
          kernels_(tables.split_kernels()),
          openings_(kernels_.size()),
          proved_from_(grammar.nonterminals.size()) {
        for (const StateId state : kernels_.ids()) {
            const LrItem item = kernels_[state][0];
            if (kernels_[state].size() != 1 || item.dot != 1 || is_start_rule(item.rule)) continue;
            const Rule& rule = grammar.rules[item.rule];
            openings_[state] = {true, rule.rhs[0], rule.lhs};
        }
    }

    bool holds() {
        for (const StateId state : tables_.states.ids()) {
            if (!state_holds(state) || !line_moves_hold(state)) return false;
        }
        return std::ranges::all_of(tables_.conflicts,
                                   [&](const TableConflict& one) { return conflict_holds(one); });
    }

private:
    // Of a state that needs only a goto on `lhs` of the one before it. Where a grammar has many
    // keywords, nearly all shifts enter such a state, and this makes them quick to prove.
    struct Opening {
        bool is_known = false;
        SymbolId symbol;
        NonterminalId lhs;
    };

    static std::pair<RuleId, std::uint32_t> key_of(LrItem item) { return {item.rule, item.dot}; }
    bool is_start_rule(RuleId rule) const { return rule.index < grammar_.starts.size(); }
    bool has_item(StateId state, RuleId rule, std::size_t dot) const {
        if (dot == 0 && !is_start_rule(rule))
            return tables_.has_goto(state, grammar_.rules[rule].lhs);
        return std::ranges::binary_search(
            kernels_[state], key_of({rule, static_cast<std::uint32_t>(dot)}), {}, key_of);
    }

    bool state_holds(StateId state) {
        const std::span<const LrItem> kernel = kernels_[state];
        const bool is_start = state.index < grammar_.starts.size();
        if (is_start &&
            (kernel.size() != 1 || key_of(kernel[0]) != key_of({RuleId(state.index), 0})))
            return false;
        const Move otherwise = tables_.states[state].otherwise;
        const bool accepts = is_start_rule(kernel[0].rule) && kernel[0].dot == 2;
        return std::ranges::is_sorted(kernel, {}, key_of) &&
               (accepts || otherwise == Move() ||
                (otherwise.kind() == Move::Kind::reduce && can_reduce(state, otherwise.rule()))) &&
               tables_.actions.all_of(state.index,
                                      [&](std::size_t column, std::uint32_t bits) {
                                          return column < grammar_.terminals.size() &&
                                                 move_holds(state, TerminalId(column),
                                                            Move::from_bits(bits));
                                      }) &&
               tables_.gotos.all_of(state.index, [&](std::size_t column, std::uint32_t target) {
                   return column < grammar_.nonterminals.size() &&
                          can_enter(state, NonterminalId(column), StateId(target));
               });
    }

    bool line_moves_hold(StateId state) {
        bool all_hold = true;
        tables_.for_each_line_move(state, [&](Lookahead next, Move move) {
            all_hold = all_hold && grammar_.terminals.has(next.terminal) &&
                       move_holds(state, next.terminal, move);
            const auto target = all_hold ? tables_.shift_target(move) : std::nullopt;
            if (target && target != tables_.shift_target(state, next.terminal)) all_hold = false;
        });
        return all_hold;
    }

    // A large grammar has half a million moves, and nearly all are shifts.
    [[gnu::always_inline]] bool move_holds(StateId state, TerminalId terminal, Move move) {
        return move.kind() == Move::Kind::shift ? can_enter(state, terminal, move.state())
                                                : other_move_holds(state, terminal, move);
    }

    bool other_move_holds(StateId state, TerminalId terminal, Move move) const {
        if (move.kind() == Move::Kind::reduce) return can_reduce(state, move.rule());
        if (move.kind() == Move::Kind::error) return true;
        const TableConflict& conflict = tables_.conflicts[move.index()];
        return grammar_.algorithm == Algorithm::glr && conflict.state == state &&
               conflict.terminal == terminal;
    }

    bool conflict_holds(const TableConflict& conflict) {
        return (conflict.shift ? can_enter(conflict.state, conflict.terminal, *conflict.shift)
                               : conflict.reductions.size() > 1) &&
               std::ranges::all_of(conflict.reductions,
                                   [&](RuleId rule) { return can_reduce(conflict.state, rule); });
    }

    [[gnu::always_inline]] bool can_enter(StateId from, SymbolId symbol, StateId to) {
        const Opening& opening = openings_[to];
        if (!opening.is_known) return can_enter_by_items(from, symbol, to);
        if (opening.symbol != symbol) return false;
        if (proved_from_[opening.lhs] == from.index + 1) return true;
        proved_from_[opening.lhs] = from.index + 1;
        return tables_.has_goto(from, opening.lhs);
    }

    bool can_enter_by_items(StateId from, SymbolId symbol, StateId to) const {
        return std::ranges::all_of(kernels_[to], [&](LrItem item) {
            return item.dot > 0 && grammar_.rules[item.rule].rhs[item.dot - 1] == symbol &&
                   has_item(from, item.rule, item.dot - 1);
        });
    }

    bool can_reduce(StateId state, RuleId rule) const {
        return !is_start_rule(rule) && has_item(state, rule, grammar_.rules[rule].rhs.size());
    }

    const Grammar& grammar_;
    const ParserTables& tables_;
    IdVector<StateId, std::span<const LrItem>> kernels_;
    IdVector<StateId, Opening> openings_;
    // 1 + the state whose goto was last looked up. That exists, or the proof would be over.
    IdVector<NonterminalId, std::uint32_t> proved_from_;
};

}  // namespace

bool is_sound(const Grammar& grammar, const ParserTables& tables) {
    return Proof(grammar, tables).holds();
}

}  // namespace plyx::detail
