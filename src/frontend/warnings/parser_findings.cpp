#include "frontend/warnings/parser_findings.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "frontend/warnings/conflict_wording.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// Folding an alternative into tails merges its states, and so the conflicts in them. A count that
// is too high may thus be right for the rules as they are written.
void report_wrong_count(const Grammar& grammar, const Expectation& expected, std::size_t count,
                        Diagnostics& diagnostics) {
    std::string message = compose("expected {}, but the grammar has {}",
                                  counted(expected.shift_reduce, "shift/reduce conflict"), count);
    const bool is_folded =
        std::ranges::count(grammar.nonterminals, Nonterminal::Role::tail, &Nonterminal::role) != 0;
    if (is_folded && count > 0 && count < expected.shift_reduce) {
        diagnostics.warning(expected.place, "expect", std::move(message))
            .notes.emplace_back("the forms of an alternative with many options share their states");
    } else {
        diagnostics.error(expected.place, "expect", std::move(message));
    }
}

// Whether an earlier rule has the same symbols and only other labels. That is reported as a
// conflict.
bool repeats_earlier_rule(const Grammar& grammar, RuleId id) {
    const Rule& rule = grammar.rules[id];
    return std::ranges::any_of(grammar.nonterminals[rule.lhs].rules, [&](RuleId other) {
        return other < id && differ_only_in_labels(grammar.rules[other], rule);
    });
}

void report_conflicts(const Grammar& grammar, const ParserTables& tables,
                      Diagnostics& diagnostics) {
    const bool are_expected =
        grammar.expect && grammar.expect->shift_reduce == tables.shift_reduce_count();
    if (grammar.expect && !are_expected) {
        report_wrong_count(grammar, *grammar.expect, tables.shift_reduce_count(), diagnostics);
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
    std::vector<RuleId> unreduced = tables.unreduced_rules;
    std::erase_if(unreduced, [&](RuleId id) { return repeats_earlier_rule(grammar, id); });
    for (const RuleId id : unreduced) ++counts[origin_of(grammar.rules[id])];
    // Conditions are meant to rule out some forms of an alternative, so one form that is reduced
    // excuses the others.
    for (const RuleId id : grammar.rules.ids()) {
        if (grammar.has_conditions && !std::ranges::binary_search(unreduced, id))
            counts.erase(origin_of(grammar.rules[id]));
    }
    for (const RuleId id : unreduced) {
        const Rule& rule = grammar.rules[id];
        const std::size_t count = std::exchange(counts[origin_of(rule)], 0);
        if (count == 0) continue;
        Diagnostic& warning = diagnostics.warning(
            rule.place, "never-reduced",
            compose("`{}` is never reduced: {}another move always wins", plain_rule(grammar, rule),
                    grammar.has_conditions ? "a flag or a restriction rules it out, or " : ""),
            {written_lhs(grammar, rule)});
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
