#include "findings/parser_findings.hpp"

#include <map>
#include <utility>

#include "findings/conflict_wording.hpp"
#include "text/compose.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

void report_conflicts(const Grammar& grammar, const ParserTables& tables,
                      Diagnostics& diagnostics) {
    const bool are_expected =
        grammar.expect && grammar.expect->shift_reduce == tables.shift_reduce_count();
    if (grammar.expect && !are_expected) {
        diagnostics.error(grammar.expect->place, "expect",
                          compose("expected {}, but the grammar has {}",
                                  counted(grammar.expect->shift_reduce, "shift/reduce conflict"),
                                  tables.shift_reduce_count()));
    }
    if (const auto& expected = grammar.bison.expect_rr;
        expected && expected->count != tables.reduce_reduce_count()) {
        diagnostics.warning(expected->place, "expect",
                            compose("expected {}, but the grammar has {}: Bison refuses this file",
                                    counted(expected->count, "reduce/reduce conflict"),
                                    tables.reduce_reduce_count()));
    }
    if (tables.conflicts.empty() || grammar.algorithm == Algorithm::glr) return;
    for (const ConflictGroup& group : group_conflicts(grammar, tables)) {
        if (group.shifts && are_expected) continue;
        auto& notes = warn_of_conflicts(grammar, group, diagnostics).notes;
        for (std::string& note : advice_for(grammar, group)) notes.push_back(std::move(note));
    }
}

}  // namespace

void report_parser_findings(const Grammar& grammar, const ParserTables& tables,
                            Diagnostics& diagnostics) {
    report_conflicts(grammar, tables, diagnostics);
    report_idle_parts(grammar, tables, diagnostics);
}

void report_idle_parts(const Grammar& grammar, const ParserTables& tables,
                       Diagnostics& diagnostics) {
    std::map<RuleOrigin, std::size_t> counts;
    for (const RuleId id : tables.unreduced_rules) ++counts[origin_of(grammar.rules[id])];
    for (const RuleId id : tables.unreduced_rules) {
        const Rule& rule = grammar.rules[id];
        const std::size_t count = std::exchange(counts[origin_of(rule)], 0);
        if (count == 0) continue;
        Diagnostic& warning = diagnostics.warning(
            rule.place, "never-reduced",
            compose("`{}` is never reduced: another move always wins", plain_rule(grammar, rule)),
            {grammar.name(rule.lhs)});
        if (count > 1) {
            warning.notes.push_back(compose("the same holds for {} of `{}`",
                                            counted(count - 1, "other form"),
                                            written_rule(grammar, rule)));
        }
    }
    for (const TerminalId id : tables.idle_precedences) {
        diagnostics.warning(
            grammar.terminals[id].precedence_place, "unused-precedence",
            compose("the precedence of {} is never used: it decides no conflict", grammar.name(id)),
            {grammar.name(id)});
    }
}

}  // namespace plyx::detail
