// What is said of a group of conflicts, in a warning and beside an example alike.
#pragma once

#include <string>
#include <vector>

#include "lr/conflict_groups.hpp"

namespace plyx::detail {

// What the parser does, and which rules compete.
Diagnostic& warn_of_conflicts(const Grammar& grammar, const ConflictGroup& group,
                              Diagnostics& diagnostics);
inline bool is_about_conflicts(const Diagnostic& warning) {
    return warning.code == "shift-reduce" || warning.code == "reduce-reduce";
}

// The cause and the cure of the group's pattern, in the notation that the grammar is written in.
std::vector<std::string> advice_for(const Grammar& grammar, const ConflictGroup& group);

}  // namespace plyx::detail
