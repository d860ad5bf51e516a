// The conflicts that have one cause, as far as the rules and the kernels show it.
#pragma once

#include <optional>
#include <set>
#include <tuple>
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
    // Of one member: the first rule that it reduces, and the rule that it shifts for or the others
    // that it reduces.
    RuleId reduced;
    std::vector<RuleId> rivals;
    std::optional<Cure> cure;
};

// Where a rule was written. All the plain rules of one alternative or repetition have the same.
using RuleOrigin = std::tuple<const Document*, std::size_t, std::size_t>;
inline RuleOrigin origin_of(const Rule& rule) {
    return {rule.place.document.get(), rule.place.span.begin, rule.place.span.end};
}

// A conflict with a shift and several reductions is in two groups.
std::vector<ConflictGroup> group_conflicts(const Grammar& grammar, const ParserTables& tables);

}  // namespace plyx::detail
