// What is said of a group of conflicts, in a warning and beside an example alike.
#pragma once

#include <string>
#include <vector>

#include "findings/conflict_groups.hpp"

namespace plyx::detail {

// A warning counts the others.
constexpr std::size_t most_named_terminals = 8;

// What the parser does, and which rules compete.
Diagnostic& warn_of_conflicts(const Grammar& grammar, const ConflictGroup& group,
                              Diagnostics& diagnostics);
inline bool is_about_conflicts(const Diagnostic& warning) {
    return warning.code == "shift-reduce" || warning.code == "reduce-reduce";
}

// The cause that the group's pattern shows, and its cure. Without a cure there may be advice, which
// nothing has tried.
std::vector<std::string> advice_for(const Grammar& grammar, const ConflictGroup& group);

}  // namespace plyx::detail
