// The words for a group of conflicts. A warning and a counterexample both use them.
#pragma once

#include <string>
#include <vector>

#include "frontend/warnings/conflict_groups.hpp"

namespace plyx::detail {

// A warning names at most this many terminals, and only counts the rest.
constexpr std::size_t most_named_terminals = 8;

// Adds the warning, which says what the parser does and which rules compete.
Diagnostic& warn_of_conflicts(const Grammar& grammar, const ConflictGroup& group,
                              Diagnostics& diagnostics);
inline bool is_about_conflicts(const Diagnostic& warning) {
    return warning.code == "shift-reduce" || warning.code == "reduce-reduce";
}

// Returns notes with the cause that the group's pattern shows, and its fix-it. Without a fix-it
// there may be advice, which nothing has tried.
std::vector<std::string> advice_for(const Grammar& grammar, const ConflictGroup& group);

}  // namespace plyx::detail
