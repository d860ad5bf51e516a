#include "grammar/cycle_check.hpp"

#include <cstdint>
#include <set>
#include <string>

#include "language/cycles.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

bool report_unit_cycles(const Grammar& grammar, Diagnostics& diagnostics) {
    std::set<std::uint32_t> reported;
    for (const CyclicRule& found : find_cyclic_rules(grammar, /*units_only=*/true)) {
        if (!reported.insert(found.cycle).second) continue;
        const Rule& rule = grammar.rules[found.rule];
        diagnostics.error(
            rule.place, "cycle",
            rule.alternative
                ? compose("the grammar is cyclic: by this, '{}' derives itself and nothing else",
                          grammar.name(rule.lhs))
                : "the grammar is cyclic: this repeats something that can be empty, or itself");
    }
    return !reported.empty();
}

}  // namespace

bool check_cycles(const Grammar& grammar, Diagnostics& diagnostics) {
    if (report_unit_cycles(grammar, diagnostics)) return false;
    const bool forks = grammar.algorithm == Algorithm::glr;
    std::set<std::uint32_t> reported;
    for (const auto [id, position, cycle] : find_cyclic_rules(grammar)) {
        const Rule& rule = grammar.rules[id];
        if (rule.rhs.size() == 1 || !reported.insert(cycle).second) continue;
        const std::string& lhs = grammar.name(rule.lhs);
        const std::size_t last = rule.rhs.size() - 1;
        const std::string& empty = grammar.name(rule.rhs[position == last ? 0 : last]);
        const std::string message =
            rule.alternative
                ? compose("'{}' can be empty, so by this '{}' derives itself and nothing else",
                          empty, lhs)
                : compose("this repeats '{}', which can be empty", empty);
        Diagnostic& problem =
            forks ? diagnostics.error(rule.place, "cycle", "the grammar is cyclic: " + message)
                  : diagnostics.warning(rule.place, "cycle", message, {lhs, empty});
        problem.notes.push_back(compose("let '{}' hold at least one token", empty));
    }
    return !forks || reported.empty();
}

}  // namespace plyx::detail
