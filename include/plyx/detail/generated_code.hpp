// What generated source has beside its tables, and all that it includes.
#pragma once

#include <cstdint>
#include <span>

#include "plyx/detail/lease.hpp"
#include "plyx/detail/mover.hpp"
#include "plyx/detail/skip.hpp"

// These passes of g++ take minutes on a function of thousands of labels, and gain nothing there.
#if defined(__GNUC__) && !defined(__clang__)
#define PLYX_LARGE_FUNCTION \
    [[gnu::optimize("no-tree-vrp", "no-thread-jumps", "no-tree-slp-vectorize")]]
#else
#define PLYX_LARGE_FUNCTION
#endif

namespace plyx::detail {

// The end of a generated scan, whose data is the outcome of each accept.
[[gnu::always_inline]] inline Ending accepted(const Lease& lease, std::uint32_t accept,
                                              std::size_t end) {
    return {static_cast<const std::uint32_t*>(lease.scanner.data)[accept], end};
}

// For a large grammar: each move is one call, which is a little slower and far less to compile.
struct CallingMover : Mover {
    [[gnu::always_inline]] explicit CallingMover(Frame& of_frame) : Mover{of_frame} {}

    // The lookahead's start lives in the frame.
    [[gnu::always_inline]] void scan() {
        Mover::scan();
        frame.lookahead.begin = begin;
    }
    [[gnu::always_inline]] bool ask() {
        begin = frame.lookahead.begin;
        return Mover::ask();
    }
    [[gnu::always_inline]] bool shift(std::uint32_t symbol, bool /*may_have_value*/ = true) {
        top = shifted(frame, top, mark, symbol, at);
        terminal = Hit::none;
        return top != nullptr;
    }
    [[gnu::always_inline]] bool reduce(const Reduction& reduction, std::uint32_t /*length*/) {
        top = reduced(frame, top, mark, terminal, reduction, at);
        return top != nullptr;
    }
    // A move that fails has stored what there was to store.
    [[gnu::always_inline]] Stop stop(Stop reason) {
        begin = frame.lookahead.begin;
        if (reason != Stop::bad_value && reason != Stop::failed_rule) store();
        return reason;
    }

private:
    // These give the new top, or null.
    [[gnu::noinline]] static Slot* shifted(Frame& frame, Slot* top, std::uint32_t mark,
                                           std::uint32_t symbol, std::size_t at) {
        Mover mover{frame, top, mark, symbol, frame.lookahead.begin, at};
        if (mover.shift(symbol)) return mover.top;
        mover.store();
        return nullptr;
    }
    [[gnu::noinline]] static Slot* reduced(Frame& frame, Slot* top, std::uint32_t mark,
                                           std::uint32_t terminal, const Reduction& reduction,
                                           std::size_t at) {
        Mover mover{frame, top, mark, terminal, frame.lookahead.begin, at};
        if (mover.reduce(reduction, reduction.length)) return mover.top;
        mover.store();
        return nullptr;
    }
};

struct GeneratedCode {
    // The code has this outcome of a match built in. A callback that is added later can change it.
    struct Assumption {
        std::uint32_t accept;
        std::uint32_t outcome;
    };

    // Goes on from a state that has its lookahead. Null for a grammar that is too large.
    Stop (*parse)(Frame& frame) = nullptr;
    // By lexer state. None for a lexer that is too large.
    std::span<const Scanner::Scan> scans = {};
    std::span<const Assumption> assumptions = {};
};

}  // namespace plyx::detail
