#include "plyx/reflection.hpp"

#include <set>

#include "api/compiled_grammar.hpp"

namespace plyx {
namespace {

using MoveKind = StateInfo::Move::Kind;

void list_move(const detail::ParserTables& tables, detail::Move move, const std::string& symbol,
               std::vector<StateInfo::Move>& moves) {
    using Kind = detail::Move::Kind;
    if (move.kind() != Kind::fork) {
        const MoveKind kind = move.kind() == Kind::shift    ? MoveKind::shift
                              : move.kind() == Kind::reduce ? MoveKind::reduce
                                                            : MoveKind::error;
        moves.push_back({kind, symbol, move.index()});
        return;
    }
    const detail::TableConflict& conflict = tables.conflicts[move.index()];
    if (conflict.shift) moves.push_back({MoveKind::shift, symbol, conflict.shift->index});
    for (const detail::RuleId rule : conflict.reductions)
        moves.push_back({MoveKind::reduce, symbol, rule.index});
}

}  // namespace

std::vector<SymbolInfo> ParserBase::symbols() const {
    std::vector<SymbolInfo> all;
    for (const detail::Terminal& terminal : compiled_->grammar().terminals)
        all.push_back({terminal.name, true});
    for (const detail::Nonterminal& symbol : compiled_->grammar().nonterminals)
        all.push_back({symbol.name, false});
    return all;
}

std::vector<RuleInfo> ParserBase::rules() const {
    const detail::Grammar& grammar = compiled_->grammar();
    std::vector<RuleInfo> all;
    for (const detail::Rule& rule : grammar.rules) {
        all.push_back({grammar.name(rule.lhs),
                       {},
                       written_rule(grammar, rule),
                       rule.place.file(),
                       rule.place.line()});
        for (const detail::SymbolId symbol : rule.rhs)
            all.back().rhs.push_back(grammar.name(symbol));
    }
    return all;
}

std::vector<StateInfo> ParserBase::states() const {
    const detail::Grammar& grammar = compiled_->grammar();
    const detail::ParserTables& tables = compiled_->tables.parser;
    const auto kernels = tables.split_kernels();
    std::vector<StateInfo> all;
    for (const detail::StateId state : tables.states.ids()) {
        auto& items = all.emplace_back().items;
        auto& moves = all.back().moves;
        for (const detail::LrItem item : kernels[state])
            items.push_back({item.rule.index, item.dot});
        const detail::Move otherwise = tables.states[state].otherwise;
        // A terminal has two moves if the one after a line break differs, and neither is an error.
        std::set<detail::TerminalId> by_line;
        tables.for_each_line_move(state, [&](detail::Lookahead next, detail::Move move) {
            by_line.insert(next.terminal);
            if (move != detail::Move()) list_move(tables, move, grammar.name(next.terminal), moves);
        });
        tables.actions.for_each(state.index, [&](std::size_t terminal, std::uint32_t bits) {
            const detail::Move move = detail::Move::from_bits(bits);
            if (by_line.contains(detail::TerminalId(terminal))) return;
            if (move != otherwise)
                list_move(tables, move, grammar.name(detail::TerminalId(terminal)), moves);
        });
        if (otherwise != detail::Move()) list_move(tables, otherwise, "", moves);
        tables.for_each_goto(state, [&](detail::NonterminalId symbol, detail::StateId target) {
            moves.push_back({MoveKind::go_to, grammar.name(symbol), target.index});
        });
    }
    return all;
}

std::vector<Conflict> ParserBase::conflicts() const {
    const detail::ParserTables& tables = compiled_->tables.parser;
    const auto kernels = tables.split_kernels();
    std::vector<Conflict> all;
    for (const detail::TableConflict& found : tables.conflicts) {
        Conflict conflict{Conflict::Kind::reduce_reduce,
                          found.state.index,
                          compiled_->grammar().name(found.terminal),
                          {}};
        for (const detail::RuleId rule : found.reductions) conflict.rules.push_back(rule.index);
        if (found.shift) {
            all.push_back(conflict);
            all.back().kind = Conflict::Kind::shift_reduce;
            for (const detail::LrItem item : kernels[*found.shift])
                all.back().rules.push_back(item.rule.index);
        }
        if (found.reductions.size() > 1) all.push_back(std::move(conflict));
    }
    return all;
}

}  // namespace plyx
