// The driver's inner loop over the tables, where a parse spends its time.
#include "runtime/driver.hpp"

namespace plyx::detail {
namespace {

// One load a move, with idle reductions bypassed.
struct DenseMoves {
    static constexpr bool can_trace = false;
    const Code* table;

    Code at(Code row, std::uint32_t symbol) const {
        return reinterpret_cast<const Code*>(reinterpret_cast<const char*>(table) + row)[symbol];
    }
    Code on_terminal(Code row, std::uint32_t terminal) const { return at(row, terminal); }
    Code after(const Reduction& reduction, Code row) const {
        return at(row, reduction.call.symbol);
    }
    // A grammar with a rule for each level of precedence climbs many of these after an operand.
    Code past_renamings(Code code, Code below, std::uint32_t terminal) const {
        for (;;) {
            const Code entered = at(below, code >> code::flag_bits);
            if ((entered & code::reduces) != 0) return entered;
            code = at(entered, terminal);
            if ((code & code::renames) != code::renames) return entered;
        }
    }
};

// Straight from the packed tables, with every move made and the state known.
struct PackedMoves {
    static constexpr bool can_trace = true;
    const Program& program;
    const ParserTables& tables;
    StateId state;

    Code on_terminal(Code row, std::uint32_t terminal) {
        state = program.state_of(row);
        const Move move = tables.action(state, TerminalId(terminal));
        if (move.kind() == Move::Kind::shift) state = move.state();
        return program.code_of(move, TerminalId(terminal));
    }
    Code after(const Reduction& reduction, Code row) {
        state = tables.go_to(program.state_of(row), reduction.call.rule->lhs);
        return program.entering(state);
    }
};

}  // namespace

Stop Driver::advance() {
    const Mover mover{.driver = *this,
                      .progress = progress_,
                      .window = tokens_,
                      .stack = stack_,
                      .given = run_.token_value(),
                      .reductions = program_.reductions(),
                      .conversions = &machine_.tokens.values[end_terminal],
                      .types = machine_.rules.layout.types.data(),
                      .text = text_,
                      .stride = stack_.stride()};
    if (!run_.options().trace) {
        if (program_.is_dense()) return advance_with(DenseMoves{program_.dense()}, mover);
        if (const CodedDriver coded = program_.coded()) {
            const bool is_row = (progress_.code & code::reduces) == 0;
            return coded(mover,
                         (is_row ? program_.state_of(progress_.code) : pending_state_).index);
        }
    }
    return advance_with(PackedMoves{program_, machine_.tables.parser, pending_state_}, mover);
}

template <class Moves>
Stop Driver::advance_with(Moves moves, const Mover& start) {
    Mover mover = start;
    for (Code code = progress_.code;;) {
        if ((code & code::reduces) == 0) {
            mover.row = code;
            if (!mover.look()) return mover.stop(Stop::needs_token);
            const std::uint32_t terminal = mover.next->outcome;
            code = moves.on_terminal(mover.row, terminal);

            if ((code & code::stays) == 0) {
                if (!mover.shift(terminal, (code & code::has_value) != 0)) {
                    return mover.stop(Stop::bad_value);
                }
                code &= ~code::has_value;
                if constexpr (Moves::can_trace) {
                    mover.store();
                    trace(Step::Kind::shift, TerminalId(terminal),
                          {mover.top->begin, mover.top->end}, program_.state_of(mover.row));
                }
                continue;
            }
            progress_.has_lookahead = true;
            if constexpr (!Moves::can_trace) {
                if ((code & code::has_value) != 0) {
                    code = moves.past_renamings(code, mover.top->below, terminal);
                    continue;
                }
            }
            if ((code & code::reduces) == 0) [[unlikely]] {
                return mover.stop(code == code::accept ? Stop::accept : Stop::syntax_error);
            }
        }

        const Reduction& reduction = mover.reductions[code >> code::flag_bits];
        Slot* first = mover.top->plus_bytes(reduction.to_first);
        if (reduction.to_first > 0) {
            mover.push_empty_slot(reduction.row == Reduction::no_row ? mover.row : reduction.row);
            first = mover.top;
        }
        if constexpr (Moves::can_trace) {
            mover.store();
            trace(Step::Kind::reduce, reduction.call.rule->lhs, span_from(first), moves.state,
                  RuleId(reduction.rule));
        }
        mover.act(reduction.call, first);
        mover.merge(first);
        if (progress_.rule_failed) [[unlikely]] {
            return mover.stop(Stop::failed_rule);
        }
        code = moves.after(reduction, first->below);
    }
}

}  // namespace plyx::detail
