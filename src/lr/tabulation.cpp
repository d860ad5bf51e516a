#include "lr/tabulation.hpp"

#include <algorithm>
#include <set>

#include "language/cycles.hpp"
#include "lr/resolution.hpp"
#include "tables/endless_reductions.hpp"

namespace plyx::detail {
namespace {

using Entry = SparseTableBuilder::Entry;

class Tabulator {
public:
    Tabulator(const Grammar& grammar, const Automaton& automaton, const Lookaheads& lookaheads,
              const std::set<RuleId>& never_default)
        : grammar_(grammar),
          automaton_(automaton),
          lookaheads_(lookaheads),
          never_default_(never_default),
          numbers_(automaton.size()),
          moves_(grammar.terminals.size()),
          has_move_(1, grammar.terminals.size()),
          is_reduced_(grammar.rules.size()),
          precedence_is_used_(grammar.terminals.size()) {}

    Tabulated run() && {
        for (std::size_t start = 0; start < grammar_.starts.size(); ++start)
            number_of(StateId(start));
        for (std::size_t i = 0; i < origins_.size(); ++i) add_state(origins_[StateId(i)]);
        tables_.actions = std::move(actions_).finish();
        tables_.gotos = std::move(gotos_).finish();
        for (const RuleId rule : grammar_.rules.ids()) {
            if (!is_reduced_[rule] && rule.index >= grammar_.starts.size())
                tables_.unreduced_rules.push_back(rule);
        }
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            if (grammar_.terminals[terminal].precedence.level != 0 &&
                !precedence_is_used_[terminal]) {
                tables_.idle_precedences.push_back(terminal);
            }
        }
        return {std::move(tables_), std::move(origins_)};
    }

private:
    // States are numbered as they are reached, so one that precedence has cut off gets none.
    StateId number_of(StateId state) {
        if (!numbers_[state]) numbers_[state] = origins_.add(state);
        return *numbers_[state];
    }

    void add_state(StateId id) {
        const LrState& state = automaton_[id];
        tables_.kernels.insert(tables_.kernels.end(), state.kernel.begin(), state.kernel.end());
        entries_.clear();
        ParserTables::State row{.kernel_size = static_cast<std::uint32_t>(state.kernel.size())};
        if (state.shift_count == 0 && state.reductions.size() == 1 &&
            !never_default_.contains(state.reductions[0])) {
            row.otherwise = {Move::Kind::reduce, state.reductions[0].index};
            is_reduced_[state.reductions[0]] = true;
        } else {
            row.otherwise = fill_entries(id);
        }
        row.needs_lookahead = !entries_.empty() || row.otherwise.kind() != Move::Kind::reduce ||
                              (grammar_.compat_ply && lookahead_count(id) != 1);
        tables_.states.add(row);
        actions_.add_row(entries_);

        entries_.clear();
        for (const auto [symbol, target] : state.gotos()) {
            entries_.push_back({symbol.nonterminal().index, number_of(target).index});
        }
        gotos_.add_row(entries_);
    }

    std::size_t lookahead_count(StateId id) const {
        BitRows all(1, grammar_.terminals.size());
        for (std::size_t i = 0; i < automaton_[id].reductions.size(); ++i)
            add_bits(all[0], lookaheads_.of(id, i));
        std::size_t count = 0;
        for_each_bit(all[0], [&](std::uint32_t) { ++count; });
        return count;
    }

    // Returns the move for the terminals that get no entry.
    Move fill_entries(StateId id) {
        const LrState& state = automaton_[id];
        has_move_.clear();
        for (std::size_t i = 0; i < state.reductions.size(); ++i) {
            const Move reduce(Move::Kind::reduce, state.reductions[i].index);
            add_bits(has_move_[0], lookaheads_.of(id, i));
            for_each_bit(lookaheads_.of(id, i),
                         [&](std::uint32_t terminal) { moves_[terminal] = reduce; });
        }
        for (const auto [symbol, target] : state.shifts()) {
            set_bit(has_move_[0], symbol.terminal().index);
            moves_[symbol.terminal().index] = {Move::Kind::shift, target.index};
        }
        for (const Contest& contest : find_contests(grammar_, automaton_, lookaheads_, id))
            settle(contest);

        const Move otherwise = choose_default(state);
        for_each_bit(has_move_[0], [&](std::uint32_t terminal) {
            Move move = moves_[terminal];
            if (move.kind() == Move::Kind::shift)
                move = {Move::Kind::shift, number_of(move.state()).index};
            if (move != otherwise) entries_.push_back({terminal, move.bits()});
        });
        return otherwise;
    }

    void settle(const Contest& contest) {
        const Resolution left = resolve_contest(grammar_, contest);
        Move& move = moves_[contest.terminal.index];
        for (const RuleId rule : left.decided) {
            precedence_is_used_[contest.terminal] = true;
            if (const auto terminal = grammar_.rules[rule].precedence_terminal)
                precedence_is_used_[*terminal] = true;
        }
        if (left.is_conflict()) {
            tables_.conflicts.push_back(
                {StateId(tables_.states.size()), contest.terminal,
                 left.shifts ? std::optional(number_of(move.state())) : std::nullopt,
                 left.reductions});
        }
        if (left.is_conflict() && !left.is_error && grammar_.algorithm == Algorithm::glr) {
            move = {Move::Kind::fork, tables_.conflicts.size() - 1};
            for (const RuleId rule : left.reductions) is_reduced_[rule] = true;
        } else if (!left.shifts) {
            move = left.winner();
        }
    }

    // The most frequent reduction, as in Bison. A state that can shift `error` must meet its
    // errors.
    Move choose_default(const LrState& state) {
        if (state.reductions.empty()) return {};
        std::vector<std::size_t> counts(state.reductions.size());
        for_each_bit(has_move_[0], [&](std::uint32_t terminal) {
            if (moves_[terminal].kind() != Move::Kind::reduce) return;
            const RuleId rule = moves_[terminal].rule();
            is_reduced_[rule] = true;
            ++counts[static_cast<std::size_t>(std::ranges::lower_bound(state.reductions, rule) -
                                              state.reductions.begin())];
        });
        const auto most = std::ranges::max_element(counts);
        const bool shifts_error = state.on(error_terminal) != nullptr &&
                                  moves_[error_terminal.index].kind() == Move::Kind::shift;
        if (*most == 0 || shifts_error || grammar_.algorithm == Algorithm::glr) return {};
        const RuleId rule = state.reductions[static_cast<std::size_t>(most - counts.begin())];
        return never_default_.contains(rule) ? Move() : Move(Move::Kind::reduce, rule.index);
    }

    const Grammar& grammar_;
    const Automaton& automaton_;
    const Lookaheads& lookaheads_;
    const std::set<RuleId>& never_default_;
    IdVector<StateId, std::optional<StateId>> numbers_;
    IdVector<StateId, StateId> origins_;

    // Of the state in hand.
    std::vector<Move> moves_;
    BitRows has_move_;
    std::vector<Entry> entries_;

    ParserTables tables_;
    SparseTableBuilder actions_;
    SparseTableBuilder gotos_;
    IdVector<RuleId, bool> is_reduced_;
    IdVector<TerminalId, bool> precedence_is_used_;
};

}  // namespace

Tabulated tabulate(const Grammar& grammar, const Automaton& automaton,
                   const Lookaheads& lookaheads) {
    // Reductions by default could go round for ever on a wrong token.
    for (std::set<RuleId> never_default;;) {
        Tabulated result = Tabulator(grammar, automaton, lookaheads, never_default).run();
        if (result.tables.conflicts.empty() && find_cyclic_rules(grammar).empty()) return result;
        const std::size_t count = never_default.size();
        never_default.merge(find_reduction_loops(grammar, result.tables).all);
        if (never_default.size() == count) return result;
    }
}

}  // namespace plyx::detail
