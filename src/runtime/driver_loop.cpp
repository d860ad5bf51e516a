// The driver's inner loop, where a parse spends its time. What it works on stays in locals, and is
// stored in the driver only before code that can read it, or throw.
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

Driver::Stop Driver::advance() {
    if (program_.is_dense() && !run_.options().trace) {
        return advance_with(DenseMoves{program_.dense()});
    }
    return advance_with(PackedMoves{program_, machine_.tables.parser, pending_state_});
}

template <class Moves>
Driver::Stop Driver::advance_with(Moves moves) {
    const Reduction* const reductions = program_.reductions();
    const std::ptrdiff_t stride = stack_.stride();
    const Conversion* const conversions = &machine_.tokens.values[end_terminal];
    const Box& given = run_.token_value();
    TokenStream& tokens = tokens_;
    const Hit* next = tokens.next;
    Slot* top = stack_.top;
    const char* const text = text_;
    Code code = code_;
    Code row = 0;

    const auto store = [&] {
        tokens.next = next;
        stack_.top = top;
    };
    const auto stop = [&](Stop reason) {
        store();
        code_ = row;
        return reason;
    };

    for (;;) {
        if ((code & code::reduces) == 0) {
            row = code;
            if (next == tokens.last) [[unlikely]] {
                store();
                if (!read_token()) return stop(Stop::needs_token);
                next = tokens.next;
            }
            const std::uint32_t terminal = next->outcome;
            code = moves.on_terminal(row, terminal);

            if ((code & code::stays) == 0) {
                if (top == stack_.limit()) [[unlikely]] {
                    store();
                    grow_stack();
                    top = stack_.top;
                }
                Slot* const slot = top->plus_bytes(stride);
                if ((code & code::has_value) != 0) {
                    store();
                    // The usual case, which `make_value` would also serve.
                    const FromText from_text = conversions[terminal].from_text;
                    const bool is_made =
                        from_text != nullptr && given.type() == nullptr &&
                        from_text(text, span_of(*next), slot->storage()) == std::errc();
                    if (!is_made && !make_value(slot->storage(), *next))
                        return stop(Stop::bad_value);
                    code -= code::has_value;
                }
                top = ::new (slot) Slot{row, terminal, next->begin, next->end};
                ++next;
                has_lookahead_ = false;
                settled_top_ = top;
                settled_terminal_ = TerminalId(terminal);
                if constexpr (Moves::can_trace) {
                    store();
                    trace(Step::Kind::shift, TerminalId(terminal), {top->begin, top->end},
                          program_.state_of(row));
                }
                continue;
            }
            has_lookahead_ = true;
            if constexpr (!Moves::can_trace) {
                if ((code & code::has_value) != 0) {
                    code = moves.past_renamings(code, top->below, terminal);
                    continue;
                }
            }
            if ((code & code::reduces) == 0) [[unlikely]] {
                return stop(code == code::accept ? Stop::accept : Stop::syntax_error);
            }
        }

        const Reduction& reduction = reductions[code >> code::flag_bits];
        Slot* first = top->plus_bytes(reduction.to_first);
        if (reduction.to_first > 0) {
            store();
            first = top = push_empty(reduction.row == Reduction::no_row ? row : reduction.row);
        }
        if constexpr (Moves::can_trace) {
            store();
            trace(Step::Kind::reduce, reduction.call.rule->lhs, span_from(first), moves.state,
                  reduction.rule);
        }
        if (reduction.call.invoke != nullptr) {
            store();
            reduction.call.invoke(reduction.call, first, text, *this);
        }
        if (first->begin == first->end) [[unlikely]] {
            store();
            first->begin = static_cast<std::uint32_t>(span_from(first).begin);
        }
        first->end = top->end;
        top = first;
        if (rule_failed_) [[unlikely]] {
            return stop(Stop::failed_rule);
        }
        code = moves.after(reduction, first->below);
    }
}

}  // namespace plyx::detail
