#include "runtime/parser/driver_loop.hpp"

#include <array>
#include <cassert>

#include "runtime/parser/generated.hpp"
#include "runtime/scanner/table_scan.hpp"

namespace plyx::detail {
namespace {

// Finds each move with one load from the program's dense table. That table skips unit reductions,
// such as `term : factor` with no action, which change nothing but the state.
struct DenseMoves {
    static constexpr bool skips_unit_rules = true;
    const Code* table;

    static std::uint32_t row_of(Code code) { return code; }
    Code at(std::uint32_t row, std::uint32_t symbol) const {
        return reinterpret_cast<const Code*>(reinterpret_cast<const char*>(table) + row)[symbol];
    }
    Code on_terminal(std::uint32_t row, std::uint32_t terminal) const { return at(row, terminal); }
    Code after(const Reduction& reduction, std::uint32_t row) const {
        return at(row, reduction.call.symbol);
    }
    // Follows the unit reductions that depend on the lookahead. A grammar with a rule for each
    // level of precedence makes many of them after each operand.
    Code past_unit_reductions(Code code, std::uint32_t below, std::uint32_t terminal) const {
        for (;;) {
            const Code entered = at(below, code >> code::flag_bits);
            if ((entered & code::reduces) != 0) return entered;
            code = at(entered, terminal);
            if ((code & code::unit) != code::unit) return entered;
        }
    }
};

// Finds the moves in the packed tables, for a grammar that is too large for a dense one.
struct PackedMoves {
    static constexpr bool skips_unit_rules = false;
    const Program& program;

    static std::uint32_t row_of(Code code) { return code >> code::flag_bits; }
    Code on_terminal(std::uint32_t row, std::uint32_t terminal) const {
        const TerminalId lookahead(terminal);
        return program.code_of(program.tables.action(StateId(row), lookahead), lookahead);
    }
    Code after(const Reduction& reduction, std::uint32_t row) const {
        return program.entering(program.tables.go_to(StateId(row), reduction.call.rule->lhs));
    }
};

// A quick lookahead correction. It simulates the loop's moves, and returns true in the usual case
// that the lookahead is shifted after a few reductions. Otherwise the Simulator must decide.
template <class Moves>
[[gnu::always_inline]] inline bool is_soon_shifted(const Moves moves, const LrEngine& engine,
                                                   Code code) {
    constexpr std::size_t max_reductions = 16;
    // The states below the empty symbols that would be on the stack, above `top`.
    std::array<std::uint32_t, max_reductions> below_empty;
    std::size_t empty_count = 0;
    Slot* top = engine.top;
    std::uint32_t below = top->below;
    std::uint32_t row = engine.row;
    for (std::size_t count = 0; (code & code::keeps_token) != 0;) {
        if ((code & code::reduces) == 0) return false;
        if constexpr (Moves::skips_unit_rules) {
            if ((code & code::has_value) != 0)
                code = moves.past_unit_reductions(code, below, engine.terminal);
        }
        while ((code & code::reduces) != 0) {
            if (++count > max_reductions) return false;
            const Reduction& reduction = engine.frame.reductions[code >> code::flag_bits];
            if (reduction.length == 0) {
                below = below_empty[empty_count++] =
                    reduction.row != Reduction::no_row ? reduction.row : row;
            } else if (reduction.length <= empty_count) {
                empty_count -= reduction.length - 1;
                below = below_empty[empty_count - 1];
            } else {
                top =
                    top->plus_bytes(reduction.to_first +
                                    static_cast<std::ptrdiff_t>(empty_count) * engine.frame.stride);
                empty_count = 0;
                below = top->below;
            }
            code = moves.after(reduction, below);
        }
        row = Moves::row_of(code);
        code = moves.on_terminal(row, engine.terminal);
    }
    return true;
}

// Lets the generated parser go as far as it can. Returns false if it has stopped before a reduction
// that needs no lookahead.
[[gnu::always_inline]] inline bool try_generated(const GeneratedParser& parser, LrEngine& engine) {
    Frame& frame = engine.frame;
    if (engine.at >= frame.fast_path.limit) return true;
    const auto* start = static_cast<const ByteTable::Start*>(frame.fast_path.start);
    const auto lexer_state = static_cast<std::size_t>(start - start->table->starts.data());
    const GeneratedParser::Function function = parser.functions[lexer_state];
    if (function == nullptr) return true;
    engine.store();
    const bool needs_token = run_generated(function, frame);
    engine.top = frame.stack.top;
    engine.row = frame.row;
    engine.at = frame.lookahead.end;
    return needs_token;
}

template <bool Checks, bool UsesGenerated, class Moves>
Stop run_tables(const Moves moves, const Program& program, Frame& frame,
                [[maybe_unused]] const std::uint8_t* checked) {
    const auto terminal_count = static_cast<std::uint32_t>(program.grammar.terminals.size());
    LrEngine engine{frame};
    for (Code code = moves.on_terminal(engine.row, engine.terminal);;) {
        assert(engine.terminal < terminal_count || !engine.has_lookahead());
        if ((code & code::keeps_token) == 0) {
            if (!engine.shift(engine.terminal, (code & code::has_value) != 0)) {
                return engine.stop(Stop::bad_value);
            }
            code &= ~code::has_value;
        } else if ((code & code::reduces) == 0) [[unlikely]] {
            return engine.stop(code == code::accept ? Stop::accept : Stop::syntax_error);
        } else if constexpr (Moves::skips_unit_rules) {
            if ((code & code::has_value) != 0) {
                code = moves.past_unit_reductions(code, engine.top->below, engine.terminal);
            }
        }

        while ((code & code::reduces) != 0) {
            const Reduction& reduction = frame.reductions[code >> code::flag_bits];
            if (reduction.length == 0 && reduction.row != Reduction::no_row) {
                engine.row = reduction.row;
            }
            if (!engine.reduce(reduction)) [[unlikely]] {
                return engine.stop(Stop::failed_rule);
            }
            code = moves.after(reduction, engine.top->below);
        }

        engine.row = Moves::row_of(code);
        if (engine.has_lookahead()) {
            code = moves.on_terminal(engine.row, engine.terminal);
            continue;
        }
        if constexpr (UsesGenerated) {
            if (!try_generated(*program.generated(), engine)) {
                code = program.entering(program.state_of(engine.row)) | code::keeps_token;
                continue;
            }
        }
        engine.take(scan_table(frame.fast_path, engine.at));
        if (engine.terminal >= terminal_count && !engine.ask()) [[unlikely]] {
            return engine.stop(Stop::needs_token);
        }
        code = moves.on_terminal(engine.row, engine.terminal);
        if constexpr (Checks) {
            if ((code & code::keeps_token) != 0 && checked[engine.terminal] != 0 &&
                !is_soon_shifted(moves, engine, code)) [[unlikely]] {
                return engine.stop(Stop::needs_token);
            }
        }
    }
}

template <bool UsesGenerated, class Moves>
Stop run_moves(Moves moves, const Program& program, Frame& frame, const std::uint8_t* checked) {
    return checked != nullptr ? run_tables<true, UsesGenerated>(moves, program, frame, checked)
                              : run_tables<false, UsesGenerated>(moves, program, frame, checked);
}

}  // namespace

Stop run_loop(const Program& program, Frame& frame, const std::uint8_t* checked,
              bool uses_generated) {
    if (!program.is_dense()) return run_moves<false>(PackedMoves{program}, program, frame, checked);
    const DenseMoves moves{program.dense()};
    return uses_generated ? run_moves<true>(moves, program, frame, checked)
                          : run_moves<false>(moves, program, frame, checked);
}

}  // namespace plyx::detail
