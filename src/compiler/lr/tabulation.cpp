#include "compiler/lr/tabulation.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "compiler/lr/local_precedence.hpp"
#include "compiler/lr/resolution.hpp"
#include "model/language/cycles.hpp"
#include "model/tables/endless_reductions.hpp"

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
          precedence_is_used_(grammar.terminals.size()) {
        if (grammar.prefers_first) local_precedence_.emplace(grammar);
        if (grammar.heeds_line_breaks)
            after_break_ = lalr_lookaheads(grammar, automaton, OnLine::next);
        for (const Nonterminal& symbol : grammar.nonterminals) {
            if (symbol.role == Nonterminal::Role::insertion) insertions_.push_back(&symbol);
        }
    }

    Tabulated run() && {
        for (std::size_t start = 0; start < grammar_.starts.size(); ++start)
            number_of(StateId(start));
        for (std::size_t i = 0; i < origins_.size(); ++i) add_state(origins_[StateId(i)]);
        tables_.actions = std::move(actions_).finish();
        tables_.gotos = std::move(gotos_).finish();
        tables_.line_actions = std::move(line_actions_).finish();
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
        line_entries_.clear();
        ParserTables::State row{.kernel_size = static_cast<std::uint32_t>(state.kernel.size())};
        if (state.shift_count == 0 && state.reductions.size() == 1 && !state.conditions &&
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
        if (grammar_.heeds_line_breaks) line_actions_.add_row(line_entries_);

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
            moves_[contest.terminal.index] = settle(state, contest);

        const Move otherwise = choose_default(state);
        if (grammar_.heeds_line_breaks) return fill_entries_by_line(id, otherwise);
        for_each_bit(has_move_[0], [&](std::uint32_t terminal) {
            const Move move = renumbered(moves_[terminal]);
            if (move != otherwise) entries_.push_back({terminal, move.bits()});
        });
        return otherwise;
    }

    Move renumbered(Move move) {
        const bool shifts = move.kind() == Move::Kind::shift;
        return shifts ? Move(Move::Kind::shift, number_of(move.state()).index) : move;
    }

    // Each terminal gets two moves: one on the same line, and one after a line break. A token that
    // has no move of its own is treated as if an inserted terminal stood before it. That terminal's
    // reduction is the default where it can be, so only the insertion itself depends on the line.
    Move fill_entries_by_line(StateId id, Move otherwise) {
        const LrState& state = automaton_[id];
        if (state.conditions && !state.conditions->insertions.empty()) {
            otherwise = {};
        } else if (const auto found = std::ranges::find_if(
                       insertions_,
                       [&](const Nonterminal* one) { return reduction_for(*one).has_value(); });
                   found != insertions_.end()) {
            const Move reduction = reduction_for(**found).value();
            otherwise = can_be_default(state, reduction) ? reduction : Move();
        }
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            const auto decide = [&](Lookahead next, std::optional<Move> own) {
                return renumbered(own ? *own
                                      : move_to_insert(id, next, otherwise).value_or(otherwise));
            };
            const Lookahead after_break(terminal, terminal != end_terminal);
            const Move same = decide(terminal, own_move(terminal));
            const Move broken = decide(after_break, own_move_after_break(id, terminal));
            const Move plain = same == broken ? same : Move();
            if (plain != otherwise) entries_.push_back({terminal.index, plain.bits()});
            if (same == broken) continue;
            line_entries_.push_back({ParserTables::line_column(terminal), same.bits()});
            line_entries_.push_back({ParserTables::line_column(after_break), broken.bits()});
        }
        return otherwise;
    }

    std::optional<Move> own_move(TerminalId terminal) const {
        return has_bit(has_move_[0], terminal.index) ? std::optional(moves_[terminal.index])
                                                     : std::nullopt;
    }

    // The moves that `%sameline` forbids drop out, and the others compete again.
    std::optional<Move> own_move_after_break(StateId id, TerminalId terminal) {
        const LrState& state = automaton_[id];
        if (terminal == end_terminal || !own_move(terminal)) return own_move(terminal);
        bool has_lost_move =
            state.conditions && state.conditions->same_line_shifts.contains(terminal);
        Contest contest{terminal, !has_lost_move && state.on(terminal) != nullptr, {}};
        for (std::size_t i = 0; i < state.reductions.size(); ++i) {
            if (has_bit(after_break_.of(id, i), terminal.index)) {
                contest.reductions.push_back(state.reductions[i]);
            } else if (has_bit(lookaheads_.of(id, i), terminal.index)) {
                has_lost_move = true;
            }
        }
        if (!has_lost_move) return own_move(terminal);
        if (!contest.shifts && contest.reductions.empty()) return std::nullopt;
        const Move move = settle(state, contest);
        if (move.kind() == Move::Kind::reduce) is_reduced_[move.rule()] = true;
        return move;
    }

    // What the state does for an inserted terminal, if that is no shift and no error.
    std::optional<Move> reduction_for(const Nonterminal& insertion) const {
        const std::optional<Move> move = own_move(insertion.inserted);
        return move && move->kind() == Move::Kind::reduce ? move : std::nullopt;
    }

    // Returns the move towards an insertion before a token that has no move of its own.
    std::optional<Move> move_to_insert(StateId id, Lookahead next, Move otherwise) {
        const LrState& state = automaton_[id];
        const auto is_allowed = [&](const Nonterminal& insertion, RuleId rule) {
            const Restriction* restriction = state.restriction_on(rule);
            return (restriction == nullptr || restriction->allows(next)) &&
                   (next.follows_line_break ||
                    std::ranges::count(insertion.inserted_before, next.terminal) != 0);
        };
        if (next.terminal == error_terminal) return std::nullopt;
        const BitRows& follow = (next.follows_line_break ? after_break_ : lookaheads_).follow;
        for (const RuleId rule : state.conditions ? std::span(state.conditions->insertions)
                                                  : std::span<const RuleId>()) {
            const NonterminalId helper = grammar_.rules[rule].lhs;
            if (!is_allowed(grammar_.nonterminals[helper], rule) ||
                !has_bit(follow[goto_numbers_.number(id, helper)], next.terminal.index))
                continue;
            is_reduced_[rule] = true;
            return Move(Move::Kind::reduce, rule.index);
        }
        if (otherwise != Move()) return std::nullopt;
        for (const Nonterminal* insertion : insertions_) {
            const std::optional<Move> move = reduction_for(*insertion);
            if (move && is_allowed(*insertion, move->rule()) &&
                !never_default_.contains(move->rule()))
                return move;
        }
        return std::nullopt;
    }

    // Returns the move that is left of the contest, and records a conflict.
    Move settle(const LrState& state, const Contest& contest) {
        Resolution left = resolve_contest(grammar_, contest);
        if (local_precedence_ && left.is_conflict()) local_precedence_->narrow(state, left);
        Move move;
        if (contest.shifts) move = {Move::Kind::shift, state.on(contest.terminal)->target.index};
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
        return move;
    }

    // The most frequent reduction, as in Bison.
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
        if (*most == 0) return {};
        const RuleId rule = state.reductions[static_cast<std::size_t>(most - counts.begin())];
        const Move reduction(Move::Kind::reduce, rule.index);
        return can_be_default(state, reduction) ? reduction : Move();
    }

    // A state that can shift `error` must meet its errors, and a restriction must see each token.
    bool can_be_default(const LrState& state, Move reduction) const {
        const bool shifts_error = state.on(error_terminal) != nullptr &&
                                  moves_[error_terminal.index].kind() == Move::Kind::shift;
        return !shifts_error && !never_default_.contains(reduction.rule()) &&
               state.restriction_on(reduction.rule()) == nullptr;
    }

    const Grammar& grammar_;
    const Automaton& automaton_;
    const Lookaheads& lookaheads_;
    const std::set<RuleId>& never_default_;
    std::optional<LocalPrecedenceResolver> local_precedence_;
    Lookaheads after_break_;
    const Gotos goto_numbers_{automaton_};
    std::vector<const Nonterminal*> insertions_;
    IdVector<StateId, std::optional<StateId>> numbers_;
    IdVector<StateId, StateId> origins_;

    // Of the state in hand.
    std::vector<Move> moves_;
    BitRows has_move_;
    std::vector<Entry> entries_, line_entries_;

    ParserTables tables_;
    SparseTableBuilder actions_, line_actions_;
    SparseTableBuilder gotos_;
    IdVector<RuleId, bool> is_reduced_;
    IdVector<TerminalId, bool> precedence_is_used_;
};

}  // namespace

Tabulated tabulate(const Grammar& grammar, const Automaton& automaton,
                   const Lookaheads& lookaheads) {
    std::set<RuleId> never_default;
    for (const RuleId rule : grammar.rules.ids()) {
        if (grammar.is_end_of_input(grammar.rules[rule].lhs)) never_default.insert(rule);
    }
    // Reductions by default could also go round for ever on a wrong token.
    for (;;) {
        Tabulated result = Tabulator(grammar, automaton, lookaheads, never_default).run();
        if (result.tables.conflicts.empty() && find_cyclic_rules(grammar).empty()) return result;
        const std::size_t count = never_default.size();
        never_default.merge(find_reduction_loops(grammar, result.tables).all);
        if (never_default.size() == count) return result;
    }
}

}  // namespace plyx::detail
