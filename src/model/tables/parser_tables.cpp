#include "model/tables/parser_tables.hpp"

#include <algorithm>

namespace plyx::detail {

IdVector<StateId, std::vector<StateId>> ParserTables::predecessors() const {
    IdVector<StateId, std::vector<StateId>> found(state_count());
    for (const StateId state : states.ids()) {
        const auto add = [&](StateId target) { found[target].push_back(state); };
        for_each_shift(state, add);
        for_each_goto(state, [&](NonterminalId /*symbol*/, StateId target) { add(target); });
    }
    return found;
}

IdVector<StateId, std::span<const LrItem>> ParserTables::split_kernels() const {
    IdVector<StateId, std::span<const LrItem>> split;
    const LrItem* next = kernels.data();
    for (const State& state : states) {
        split.emplace_back(next, state.kernel_size);
        next += state.kernel_size;
    }
    return split;
}

std::size_t ParserTables::shift_reduce_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        conflicts, [](const TableConflict& conflict) { return conflict.shift.has_value(); }));
}

std::size_t ParserTables::reduce_reduce_count() const {
    std::size_t count = 0;
    for (const TableConflict& conflict : conflicts) count += conflict.reductions.size() - 1;
    return count;
}

bool ParserTables::is_valid(const Grammar& grammar) const {
    using std::ranges::all_of;
    const auto is_rule = [&](RuleId rule) { return grammar.rules.has(rule); };
    const auto is_terminal = [&](TerminalId terminal) { return grammar.terminals.has(terminal); };
    const auto is_move = [&](Move move) {
        if (move.kind() == Move::Kind::shift) return states.has(move.state());
        if (move.kind() == Move::Kind::reduce) return is_rule(move.rule());
        return move.kind() == Move::Kind::error || move.index() < conflicts.size();
    };
    std::size_t item_count = 0;
    const auto is_state = [&](const State& state) {
        item_count += state.kernel_size;
        return is_move(state.otherwise) && state.kernel_size > 0;
    };
    const auto is_item = [&](LrItem item) {
        return is_rule(item.rule) && item.dot <= grammar.rules[item.rule].rhs.size();
    };
    const auto is_conflict = [&](const TableConflict& conflict) {
        return states.has(conflict.state) && is_terminal(conflict.terminal) &&
               states.has(conflict.shift.value_or(StateId())) && !conflict.reductions.empty() &&
               all_of(conflict.reductions, is_rule);
    };
    const auto has_moves = [&](const SparseTable& table, std::size_t row_count) {
        return table.rows.size() == row_count && table.is_valid() &&
               all_of(table.cells, [&](std::uint32_t bits) {
                   return bits == 0 || is_move(Move::from_bits(bits));
               });
    };
    return states.size() >= grammar.starts.size() && has_moves(actions, states.size()) &&
           has_moves(line_actions, grammar.heeds_line_breaks ? states.size() : 0) &&
           gotos.rows.size() == states.size() && gotos.is_valid() &&
           all_of(gotos.cells, [&](std::uint32_t state) { return state < states.size(); }) &&
           all_of(states, is_state) && item_count == kernels.size() && all_of(kernels, is_item) &&
           all_of(conflicts, is_conflict) && all_of(unreduced_rules, is_rule) &&
           all_of(idle_precedences, is_terminal) &&
           all_of(fixits, [&](const FixIt& fixit) { return fixit.is_valid(grammar); });
}

}  // namespace plyx::detail
