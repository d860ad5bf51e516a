#include "repair/scout_table.hpp"

#include <algorithm>
#include <cstddef>

namespace plyx::detail {
namespace {

bool fits_cells(const Grammar& grammar, const ParserTables& tables) {
    constexpr std::size_t most_cells = std::size_t{1} << 21;
    constexpr std::size_t symbol_bits = 32 - ScoutTable::length_bits - ScoutTable::flag_bits;
    return grammar.symbol_count() * tables.state_count() <= most_cells &&
           grammar.symbol_count() >> symbol_bits == 0 &&
           std::ranges::all_of(grammar.rules, [](const Rule& rule) {
               return rule.rhs.size() >> ScoutTable::length_bits == 0;
           });
}

}  // namespace

ScoutTable::ScoutTable(const Grammar& of_grammar, const ParserTables& of_tables)
    : grammar(of_grammar), tables(of_tables) {
    if (!fits_cells(grammar, tables)) return;
    row_size_ = static_cast<std::uint32_t>(grammar.symbol_count() * sizeof(std::uint32_t));
    cells_.resize(grammar.symbol_count() * tables.state_count());
    for (const StateId state : tables.states.ids()) {
        std::uint32_t* const row = &cells_[state.index * grammar.symbol_count()];
        std::fill_n(row, grammar.terminals.size(), cell_of(state, tables.states[state].otherwise));
        tables.actions.for_each(state.index, [&](std::size_t terminal, std::uint32_t bits) {
            row[terminal] = cell_of(state, Move::from_bits(bits));
        });
        tables.gotos.for_each(state.index, [&](std::size_t nonterminal, std::uint32_t target) {
            row[grammar.terminals.size() + nonterminal] = entering(state, StateId(target));
        });
    }
}

std::uint32_t ScoutTable::cell_of(StateId from, Move move) const {
    if (move.kind() == Move::Kind::shift) return entering(from, move.state());
    if (move.kind() != Move::Kind::reduce) return stops;
    const Rule& rule = grammar.rules[move.rule()];
    const auto length = static_cast<std::uint32_t>(rule.rhs.size());
    return (grammar.number(rule.lhs) << length_bits | length) << flag_bits | reduces;
}

// Goes past the states whose only move is to reduce the symbol that has just come.
std::uint32_t ScoutTable::entering(StateId from, StateId to) const {
    for (Move move = tables.immediate(to); move.kind() == Move::Kind::reduce;
         move = tables.immediate(to)) {
        const Rule& rule = grammar.rules[move.rule()];
        if (rule.rhs.size() != 1 || move.rule().index < grammar.starts.size()) break;
        to = tables.go_to(from, rule.lhs);
    }
    return mark_of(to);
}

}  // namespace plyx::detail
