// The limit on backtracking, and the interface to Boost.Regex. Boost runs the few patterns that
// neither the DFA nor the memoized backtracker can, and only programs with such a pattern link it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "plyx/detail/backtracker.hpp"
#include "plyx/settings.hpp"
#include "runtime/patterns/captures.hpp"
#include "support/text/cancel.hpp"

namespace plyx::detail {

// Bounds all the backtracking on one input, where a step is a move over one character. A bound for
// each match would not do: `([a-z]+)\1;` fails at every letter of a long word, and the failures add
// up. The budget grows in proportion to the text, so that lexing takes linear time or ends at this
// limit.
struct BacktrackingBudget {
    static constexpr std::uint64_t free_steps = 20'000'000;
    static constexpr std::uint64_t steps_per_byte_passed = 1000;
    static constexpr std::uint64_t steps_per_byte_seen = 100;

    const Cancel* cancel = nullptr;
    std::uint64_t steps = 0;
    std::size_t furthest = 0;  // the highest offset that any match has read

    // Counts steps of a match that starts at `begin` and has read up to `offset`. Returns false if
    // the match must give up, and throws Cancelled if `cancel` asks for that.
    bool spend(std::uint64_t count, std::size_t begin, std::size_t offset) {
        constexpr std::uint64_t steps_between_checks = 1 << 14;
        furthest = std::max(furthest, offset);
        steps += count;
        if (steps % steps_between_checks >= count) return true;
        if (cancel != nullptr) stop_if_cancelled(*cancel);
        return steps < free_steps + steps_per_byte_passed * begin + steps_per_byte_seen * furthest;
    }
};

class Backtracker {
public:
    Backtracker() = default;
    Backtracker(const Backtracker&) = delete;
    Backtracker& operator=(const Backtracker&) = delete;
    virtual ~Backtracker() = default;

    // Matches at `begin`. With `longest` it tries every way to match, and keeps the longest.
    // Returns nothing if it gives up, and throws Cancelled if the budget's `cancel` asks for that.
    // The budget is null for a match that is known to end.
    virtual std::optional<Groups> match(Subject subject, std::size_t begin, bool longest,
                                        BacktrackingBudget* budget) const = 0;
};

}  // namespace plyx::detail
