// Runs a pattern that a DFA cannot, on Boost.Regex.
#pragma once

#include <memory>
#include <optional>

#include "regex/captures.hpp"

namespace plyx::detail {

class Backtracker {
public:
    // Throws std::runtime_error if Boost refuses the pattern.
    explicit Backtracker(const Regex& regex);
    Backtracker(const Backtracker&) = delete;
    Backtracker& operator=(const Backtracker&) = delete;
    ~Backtracker();

    // Nothing where Boost gives up.
    std::optional<Groups> match(Subject subject, std::size_t begin) const;

private:
    struct Compiled;
    std::unique_ptr<const Compiled> compiled_;
};

}  // namespace plyx::detail
