// Groups the conflicts that have one cause, so that each cause gets one warning. The cause is
// guessed from the shape of the rules, without a search.
#pragma once

#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "model/tables/parser_tables.hpp"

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
    // The rules that the warning cites, all from one member. `reduced` is the first rule that it
    // reduces. `rivals` has the rule that it shifts for, or else the other rules that it reduces.
    RuleId reduced;
    std::vector<RuleId> rivals;
    std::optional<FixIt> fixit;
};

// Where a rule was written. All the plain rules of one alternative or repetition have one origin.
using RuleOrigin = std::tuple<const Document*, std::size_t, std::size_t>;
inline RuleOrigin origin_of(const Rule& rule) {
    return {rule.place.document.get(), rule.place.span.begin, rule.place.span.end};
}

// A conflict with a shift and several reductions is in two groups.
std::vector<ConflictGroup> group_conflicts(const Grammar& grammar, const ParserTables& tables);

}  // namespace plyx::detail
