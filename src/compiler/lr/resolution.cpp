#include "compiler/lr/resolution.hpp"

#include <algorithm>
#include <set>

namespace plyx::detail {
namespace {

enum class Verdict { undecided, shift, reduce, error };

Verdict compare(Precedence rule, Precedence token, bool compat_ply) {
    // To PLY, a token with no precedence has the lowest one.
    const bool comparable = rule.level != 0 && (token.level != 0 || compat_ply);
    if (!comparable) return Verdict::undecided;
    if (rule.level != token.level)
        return rule.level > token.level ? Verdict::reduce : Verdict::shift;
    if (token.associativity == Associativity::left) return Verdict::reduce;
    if (token.associativity == Associativity::right) return Verdict::shift;
    return token.associativity == Associativity::nonassoc ? Verdict::error : Verdict::undecided;
}

}  // namespace

Move Resolution::winner() const {
    if (is_error) return {};
    return shifts ? Move(Move::Kind::shift, 0) : Move(Move::Kind::reduce, reductions.front().index);
}

Resolution resolve_contest(const Grammar& grammar, const Contest& contest) {
    Resolution left{{contest.terminal, contest.shifts, {}}};
    const Precedence token = grammar.terminals[contest.terminal].precedence;
    for (const RuleId rule : contest.reductions) {
        const Verdict verdict =
            left.shifts ? compare(grammar.rules[rule].precedence, token, grammar.compat_ply)
                        : Verdict::undecided;
        if (verdict != Verdict::undecided) left.decided.push_back(rule);
        if (verdict == Verdict::undecided || verdict == Verdict::reduce)
            left.reductions.push_back(rule);
        if (verdict == Verdict::reduce || verdict == Verdict::error) left.shifts = false;
        if (verdict == Verdict::error) left.is_error = true;
    }
    return left;
}

std::vector<Contest> find_contests(const Grammar& grammar, const Automaton& automaton,
                                   const Lookaheads& lookaheads, StateId id) {
    const LrState& state = automaton[id];
    if (state.reductions.empty() || state.reductions.size() + state.shift_count == 1) return {};
    BitRows rows(2, grammar.terminals.size());
    const Bits taken = rows[0];
    const Bits contested = rows[1];
    for (const Transition& shift : state.shifts()) set_bit(taken, shift.symbol.terminal().index);
    for (std::size_t i = 0; i < state.reductions.size(); ++i) {
        const ConstBits wanted = lookaheads.of(id, i);
        for (std::size_t word = 0; word < taken.size(); ++word)
            contested[word] |= taken[word] & wanted[word];
        add_bits(taken, wanted);
    }
    std::vector<Contest> contests;
    for_each_bit(contested, [&](std::uint32_t terminal) {
        Contest& contest = contests.emplace_back(
            Contest{TerminalId(terminal), state.on(TerminalId(terminal)) != nullptr, {}});
        for (std::size_t i = 0; i < state.reductions.size(); ++i) {
            if (has_bit(lookaheads.of(id, i), terminal))
                contest.reductions.push_back(state.reductions[i]);
        }
    });
    return contests;
}

std::vector<std::pair<StateId, Contest>> find_insertion_contests(const Grammar& grammar,
                                                                 const Automaton& automaton,
                                                                 const Lookaheads& lookaheads) {
    if (!grammar.heeds_line_breaks) return {};
    const Gotos gotos(automaton);
    std::set<TerminalId> inserted;
    BitRows followers(1, grammar.terminals.size());
    for (const StateId id : automaton.ids()) {
        for (const auto [symbol, target] : automaton[id].gotos()) {
            if (!grammar.is_insertion(symbol)) continue;
            inserted.insert(grammar.nonterminals[symbol.nonterminal()].inserted);
            add_bits(followers[0], lookaheads.follow[gotos.number(id, symbol.nonterminal())]);
        }
    }
    std::vector<std::pair<StateId, Contest>> contests;
    for (const StateId id : automaton.ids()) {
        const LrState& state = automaton[id];
        const auto reduces_to_insert = [&](std::size_t index) {
            return std::ranges::any_of(inserted, [&](TerminalId terminal) {
                return has_bit(lookaheads.of(id, index), terminal.index);
            });
        };
        bool inserts = state.conditions && !state.conditions->insertions.empty();
        for (std::size_t index = 0; index < state.reductions.size(); ++index)
            inserts = inserts || reduces_to_insert(index);
        for (std::size_t index = 0; inserts && index < state.reductions.size(); ++index) {
            if (reduces_to_insert(index)) continue;
            for_each_bit(lookaheads.of(id, index), [&](std::uint32_t terminal) {
                if (has_bit(followers[0], terminal))
                    contests.push_back(
                        {id, {TerminalId(terminal), false, {state.reductions[index]}}});
            });
        }
    }
    return contests;
}

}  // namespace plyx::detail
