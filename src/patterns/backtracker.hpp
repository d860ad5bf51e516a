// Runs a pattern that a DFA cannot.
#pragma once

#include <cstddef>
#include <optional>

#include "patterns/captures.hpp"
#include "plyx/detail/backtracker.hpp"

namespace plyx::detail {

class Backtracker {
public:
    Backtracker() = default;
    Backtracker(const Backtracker&) = delete;
    Backtracker& operator=(const Backtracker&) = delete;
    virtual ~Backtracker() = default;

    // Nothing where it gives up. With `longest` it tries every way to match.
    virtual std::optional<Groups> match(Subject subject, std::size_t begin, bool longest) const = 0;
};

}  // namespace plyx::detail
