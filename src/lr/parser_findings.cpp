#include "lr/parser_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// The conflicts of one kind among the same reductions.
struct ConflictGroup {
    std::set<TerminalId> terminals;
    std::set<RuleId> shifting;
    std::size_t count = 0;
    bool only_in_lalr = true;
};
using ConflictGroups = std::map<std::vector<RuleId>, ConflictGroup>;

std::string terminal_list(const Grammar& grammar, const std::set<TerminalId>& terminals) {
    constexpr std::size_t most = 8;
    std::vector<std::string> names;
    for (const TerminalId terminal : terminals) {
        names.push_back(names.size() < most ? grammar.terminals[terminal].name
                                            : fmt::format("{} more", terminals.size() - most));
        if (names.size() > most) break;
    }
    return join_words(names, "and");
}

std::string cite_rule(const Grammar& grammar, RuleId rule) {
    return fmt::format("`{}` ({})", written_rule(grammar, grammar.rules[rule]),
                       grammar.rules[rule].place.file_and_line());
}

void warn_of_shift_reduce(const Grammar& grammar, RuleId reduction, const ConflictGroup& group,
                          Diagnostics& diagnostics) {
    const Rule& rule = grammar.rules[reduction];
    Diagnostic& warning = diagnostics.warning(
        rule.place, "shift-reduce",
        fmt::format("{} on {}: the parser shifts, and does not reduce `{}`",
                    counted(group.count, "shift/reduce conflict"),
                    terminal_list(grammar, group.terminals), written_rule(grammar, rule)));
    warning.notes.push_back("it shifts for " + cite_rule(grammar, *group.shifting.begin()));
}

void warn_of_reduce_reduce(const Grammar& grammar, const std::vector<RuleId>& rules,
                           const ConflictGroup& group, Diagnostics& diagnostics) {
    Diagnostic& warning = diagnostics.warning(
        grammar.rules[rules[1]].place, "reduce-reduce",
        fmt::format("{} on {}: the earlier rule {} wins",
                    counted(group.count, "reduce/reduce conflict"),
                    terminal_list(grammar, group.terminals), cite_rule(grammar, rules[0])));
    for (const RuleId loser : std::span(rules).subspan(1))
        warning.notes.push_back("over " + cite_rule(grammar, loser));
    if (group.only_in_lalr)
        warning.notes.emplace_back(
            "only LALR has this conflict, and IELR does not: add `%algorithm ielr`");
}

void report_conflicts(const Grammar& grammar, const ParserTables& tables,
                      Diagnostics& diagnostics) {
    const bool are_expected =
        grammar.expect && grammar.expect->shift_reduce == tables.shift_reduce_count();
    if (grammar.expect && !are_expected) {
        diagnostics.error(
            grammar.expect->place, "expect",
            fmt::format("expected {}, but the grammar has {}",
                        counted(grammar.expect->shift_reduce, "shift/reduce conflict"),
                        tables.shift_reduce_count()));
    }
    if (tables.conflicts.empty() || grammar.algorithm == Algorithm::glr) return;
    const auto kernels = tables.split_kernels();
    ConflictGroups shift_reduce;
    ConflictGroups reduce_reduce;
    for (const TableConflict& conflict : tables.conflicts) {
        if (conflict.shift && !are_expected) {
            ConflictGroup& group = shift_reduce[{conflict.reductions[0]}];
            group.terminals.insert(conflict.terminal);
            group.shifting.insert(kernels[*conflict.shift][0].rule);
            ++group.count;
        }
        if (conflict.reductions.size() > 1) {
            ConflictGroup& group = reduce_reduce[conflict.reductions];
            group.terminals.insert(conflict.terminal);
            group.count += conflict.reductions.size() - 1;
            group.only_in_lalr = group.only_in_lalr && conflict.only_in_lalr;
        }
    }
    for (const auto& [rules, group] : shift_reduce)
        warn_of_shift_reduce(grammar, rules[0], group, diagnostics);
    for (const auto& [rules, group] : reduce_reduce)
        warn_of_reduce_reduce(grammar, rules, group, diagnostics);
}

}  // namespace

void report_parser_findings(const Grammar& grammar, const ParserTables& tables,
                            Diagnostics& diagnostics) {
    report_conflicts(grammar, tables, diagnostics);
    for (const RuleId id : tables.unreduced_rules) {
        diagnostics.warning(grammar.rules[id].place, "never-reduced",
                            fmt::format("`{}` is never reduced: another move always wins",
                                        plain_rule(grammar, grammar.rules[id])));
    }
    for (const TerminalId id : tables.idle_precedences) {
        diagnostics.warning(
            grammar.terminals[id].precedence_place, "unused-precedence",
            fmt::format("the precedence of {} is never used: it decides no conflict",
                        grammar.name(id)));
    }
}

}  // namespace plyx::detail
