// The conflicts that have one cause, as far as the rules and the kernels show it.
#pragma once

#include <set>
#include <vector>

#include "tables/parser_tables.hpp"

namespace plyx::detail {

enum class ConflictPattern {
    none,
    missing_precedence,
    dangling_else,
    only_in_lalr,
    two_empty_rules
};

struct ConflictGroup {
    bool shifts = false;  // else the conflicts are between reductions
    ConflictPattern pattern = ConflictPattern::none;
    std::vector<std::size_t> members;  // indexes into the tables' `conflicts`
    std::size_t count = 0;             // as Bison counts them
    std::set<TerminalId> terminals;
    std::set<RuleId> reductions;
    RuleId shifting;  // of the first member
};

// A conflict with a shift and several reductions is in two groups.
std::vector<ConflictGroup> group_conflicts(const Grammar& grammar, const ParserTables& tables);

}  // namespace plyx::detail
