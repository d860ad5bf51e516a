#include "parse/driver_loop.hpp"

#include <cassert>

#include "scan/lanes.hpp"
#include "scan/table_scan.hpp"

namespace plyx::detail {
namespace {

// One load a move, with idle reductions bypassed.
struct DenseMoves {
    static constexpr bool bypasses = true;
    const Code* table;

    static std::uint32_t mark_of(Code code) { return code; }
    Code at(std::uint32_t mark, std::uint32_t symbol) const {
        return reinterpret_cast<const Code*>(reinterpret_cast<const char*>(table) + mark)[symbol];
    }
    Code on_terminal(std::uint32_t mark, std::uint32_t terminal) const {
        return at(mark, terminal);
    }
    Code after(const Reduction& reduction, std::uint32_t mark) const {
        return at(mark, reduction.call.symbol);
    }
    // A grammar with a rule for each level of precedence climbs many of these after an operand.
    Code past_renamings(Code code, std::uint32_t below, std::uint32_t terminal) const {
        for (;;) {
            const Code entered = at(below, code >> code::flag_bits);
            if ((entered & code::reduces) != 0) return entered;
            code = at(entered, terminal);
            if ((code & code::renames) != code::renames) return entered;
        }
    }
};

// Straight from the packed tables.
struct PackedMoves {
    static constexpr bool bypasses = false;
    const Program& program;

    static std::uint32_t mark_of(Code code) { return code >> code::flag_bits; }
    Code on_terminal(std::uint32_t mark, std::uint32_t terminal) const {
        const TerminalId lookahead(terminal);
        return program.code_of(program.sure_tables.action(StateId(mark), lookahead), lookahead);
    }
    Code after(const Reduction& reduction, std::uint32_t mark) const {
        return program.entering(program.tables.go_to(StateId(mark), reduction.call.rule->lhs));
    }
};

template <bool ScansTable, class Moves>
Stop run_tables(const Moves moves, Frame& frame, const std::uint32_t terminal_count) {
    Mover mover{frame};
    for (Code code = moves.on_terminal(mover.mark, mover.terminal);;) {
        assert(mover.terminal < terminal_count);
        if ((code & code::stays) == 0) {
            if (!mover.shift(mover.terminal, (code & code::has_value) != 0)) {
                return mover.stop(Stop::bad_value);
            }
            code &= ~code::has_value;
        } else if ((code & code::reduces) == 0) [[unlikely]] {
            return mover.stop(code == code::accept ? Stop::accept : Stop::syntax_error);
        } else if constexpr (Moves::bypasses) {
            if ((code & code::has_value) != 0) {
                code = moves.past_renamings(code, mover.top->below, mover.terminal);
            }
        }

        while ((code & code::reduces) != 0) {
            const Reduction& reduction = frame.reductions[code >> code::flag_bits];
            if (reduction.length == 0 && reduction.mark != Reduction::no_mark) {
                mover.mark = reduction.mark;
            }
            if (!mover.reduce(reduction, reduction.length)) [[unlikely]] {
                return mover.stop(Stop::failed_rule);
            }
            code = moves.after(reduction, mover.top->below);
        }

        mover.mark = Moves::mark_of(code);
        if (!mover.has_lookahead()) {
            Lease& lease = frame.lease;
            if (lease.ready != lease.ready_end ||
                (mover.at >= lease.lanes_from && lease.lanes->read(lease, mover.at))) {
                mover.take(*lease.ready++);
            } else if constexpr (ScansTable) {
                mover.take(scan_table(lease, mover.at));
            } else {
                mover.scan();
            }
            if (mover.terminal >= terminal_count && !mover.ask()) [[unlikely]] {
                return mover.stop(Stop::needs_token);
            }
        }
        code = moves.on_terminal(mover.mark, mover.terminal);
    }
}

}  // namespace

Stop run_loop(const Program& program, Frame& frame, bool scans_table) {
    if (const auto coded = program.coded()) return coded(frame);
    const auto terminal_count = static_cast<std::uint32_t>(program.grammar.terminals.size());
    if (!program.is_dense()) return run_tables<false>(PackedMoves{program}, frame, terminal_count);
    const DenseMoves moves{program.dense()};
    return scans_table ? run_tables<true>(moves, frame, terminal_count)
                       : run_tables<false>(moves, frame, terminal_count);
}

}  // namespace plyx::detail
