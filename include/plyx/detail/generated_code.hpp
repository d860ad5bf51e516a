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
