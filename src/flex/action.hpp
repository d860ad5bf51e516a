// What is certain of an action's C code.
#pragma once

#include <cstddef>
#include <vector>

#include "flex/obstacles.hpp"
#include "flex/returned.hpp"

namespace plyx::detail::flex {

struct Move {
    enum class Kind { begin, push, pop };

    Kind kind = Kind::begin;
    std::size_t condition = 0;

    bool operator==(const Move&) const = default;
};

struct Action {
    Returns returns;          // with none, the match is dropped
    std::vector<Move> moves;  // those that always happen
    bool reports_error = false;
    bool stops_program = false;
    std::vector<Obstacle> obstacles;
    CTokens comments;

    bool is_translated() const { return returns.is_whole && obstacles.empty(); }
};

Action read_action(const Rule& rule, const Scanner& scanner, const Helpers& helpers);

}  // namespace plyx::detail::flex
