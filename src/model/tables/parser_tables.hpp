// The LR tables. State i is the first for the start symbol i.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "model/language/grammar.hpp"
#include "model/tables/fixit.hpp"
#include "model/tables/sparse_table.hpp"

namespace plyx::detail {

class Move {
public:
    // Under GLR, `fork` stands for all the moves of a conflict.
    enum class Kind : std::uint32_t { error, shift, reduce, fork };

    constexpr Move() = default;
    constexpr Move(Kind kind, std::size_t index)
        : bits_((static_cast<std::uint32_t>(index) << 2 | static_cast<std::uint32_t>(kind)) + 1) {}
    static constexpr Move from_bits(std::uint32_t bits) {
        Move move;
        move.bits_ = bits;
        return move;
    }

    Kind kind() const { return static_cast<Kind>((bits_ - 1) & 3); }
    StateId state() const { return StateId(index()); }
    RuleId rule() const { return RuleId(index()); }
    std::uint32_t index() const { return (bits_ - 1) >> 2; }  // of a fork: in `conflicts`
    std::uint32_t bits() const { return bits_; }              // never 0
    friend bool operator==(Move, Move) = default;

    static auto fields(auto& self) { return std::tie(self.bits_); }

private:
    std::uint32_t bits_ = 1;
};

struct LrItem {
    RuleId rule;
    std::uint32_t dot = 0;

    static auto fields(auto& self) { return std::tie(self.rule, self.dot); }
};

// The moves of one state on one terminal among which precedence did not decide.
struct TableConflict {
    StateId state;
    TerminalId terminal;
    std::optional<StateId> shift;
    std::vector<RuleId> reductions;
    bool only_in_lalr = false;  // IELR has no choice between these reductions

    static auto fields(auto& self) {
        return std::tie(self.state, self.terminal, self.shift, self.reductions, self.only_in_lalr);
    }
};

struct ParserTables {
    struct State {
        Move otherwise;  // on a terminal that has no entry
        bool needs_lookahead = true;
        std::uint32_t kernel_size = 0;

        static auto fields(auto& self) {
            return std::tie(self.otherwise, self.needs_lookahead, self.kernel_size);
        }
    };

    IdVector<StateId, State> states;
    SparseTable actions;          // the bits of a move, by state and terminal
    SparseTable gotos;            // by state and nonterminal; none leads to state 0
    std::vector<LrItem> kernels;  // of all states, in order
    // The moves that depend on whether a line break comes before the token, by state and
    // `line_column`. For those, `actions` has an error, so that the parser's loops need not know of
    // them. It has no rows unless the grammar heeds line breaks.
    SparseTable line_actions;

    std::vector<TableConflict> conflicts;
    std::vector<RuleId> unreduced_rules;
    std::vector<TerminalId> idle_precedences;
    std::vector<FixIt> fixits;

    static auto fields(auto& self) {
        return std::tie(self.states, self.actions, self.gotos, self.kernels, self.line_actions,
                        self.conflicts, self.unreduced_rules, self.idle_precedences, self.fixits);
    }

    std::size_t state_count() const { return states.size(); }
    static std::uint32_t line_column(Lookahead next) {
        return 2 * next.terminal.index + (next.follows_line_break ? 1 : 0);
    }

    // An error also where the move depends on a line break.
    Move action(StateId state, TerminalId terminal) const {
        const std::uint32_t bits = actions.at(state.index, terminal.index);
        return bits != 0 ? Move::from_bits(bits) : states[state].otherwise;
    }
    Move move(StateId state, Lookahead next) const {
        const Move plain = action(state, next.terminal);
        if (plain != Move() || line_actions.rows.empty()) return plain;
        const std::uint32_t bits = line_actions.at(state.index, line_column(next));
        return bits != 0 ? Move::from_bits(bits) : plain;
    }
    // The reduction that a state makes without reading a token, or else an error.
    Move immediate(StateId state) const {
        return states[state].needs_lookahead ? Move() : states[state].otherwise;
    }
    // Where a move leads if it is a shift, or a fork with a shift.
    std::optional<StateId> shift_target(Move made) const {
        if (made.kind() == Move::Kind::fork) return conflicts[made.index()].shift;
        return made.kind() == Move::Kind::shift ? std::optional(made.state()) : std::nullopt;
    }
    // Where `terminal` is shifted to, if that is one of the state's moves. A line break can forbid
    // or allow a shift, but cannot change its target.
    std::optional<StateId> shift_target(StateId state, TerminalId terminal) const {
        const auto target = shift_target(move(state, {terminal, false}));
        return target ? target : shift_target(move(state, {terminal, true}));
    }
    // Calls `visit(next, move)` for each move of the state that depends on a line break.
    template <class Visit>
    void for_each_line_move(StateId state, Visit visit) const {
        if (line_actions.rows.empty()) return;
        line_actions.for_each(state.index, [&](std::size_t column, std::uint32_t bits) {
            visit(Lookahead(TerminalId(column / 2), column % 2 != 0), Move::from_bits(bits));
        });
    }
    // Calls `visit(target)` for each shift of the state. A target may come more than once.
    template <class Visit>
    void for_each_shift(StateId state, Visit visit) const {
        const auto offer = [&](Move made) {
            if (const std::optional<StateId> target = shift_target(made)) visit(*target);
        };
        actions.for_each(state.index, [&](std::size_t /*terminal*/, std::uint32_t bits) {
            offer(Move::from_bits(bits));
        });
        for_each_line_move(state, [&](Lookahead /*next*/, Move made) { offer(made); });
    }
    StateId go_to(StateId state, NonterminalId symbol) const {
        return StateId(gotos.at(state.index, symbol.index));
    }
    bool has_goto(StateId state, NonterminalId symbol) const {
        return go_to(state, symbol).index != 0;
    }
    // Calls `visit(symbol, target)` for each goto of the state.
    template <class Visit>
    void for_each_goto(StateId state, Visit visit) const {
        gotos.for_each(state.index, [&](std::size_t column, std::uint32_t target) {
            visit(NonterminalId(column), StateId(target));
        });
    }

    // For each state, those from which a shift or a goto leads to it.
    IdVector<StateId, std::vector<StateId>> predecessors() const;
    // The kernel of each state.
    IdVector<StateId, std::span<const LrItem>> split_kernels() const;
    // As Bison counts them.
    std::size_t shift_reduce_count() const;
    std::size_t reduce_reduce_count() const;

    // Whether every index is in range.
    bool is_valid(const Grammar& grammar) const;
};

}  // namespace plyx::detail
