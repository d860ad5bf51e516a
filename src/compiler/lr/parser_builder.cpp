#include "compiler/lr/parser_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "compiler/lr/ielr.hpp"
#include "compiler/lr/resolution.hpp"
#include "compiler/lr/tabulation.hpp"
#include "model/tables/endless_reductions.hpp"

namespace plyx::detail {
namespace {

// The IELR hint is only advice, so it gets about a second's work even where the limit allows more.
constexpr std::size_t ielr_hint_states = 30'000;

// The `origins` of the result are states of the LALR automaton.
std::optional<Tabulated> tabulate_ielr(const Grammar& grammar, const Automaton& lalr,
                                       const Lookaheads& lookaheads, Allowance allowance) {
    const std::optional<SplitAutomaton> split = split_states(grammar, lalr, lookaheads, allowance);
    if (!split) return std::nullopt;
    Tabulated result =
        tabulate(grammar, split->automaton, lalr_lookaheads(grammar, split->automaton));
    for (StateId& origin : result.origins) origin = split->cores[origin];
    return result;
}

// Sets `only_in_lalr` on each reduce/reduce conflict that no IELR copy of its state has.
void mark_conflicts_of_merging(Tabulated& lalr, const Tabulated& ielr) {
    std::set<std::pair<StateId, TerminalId>> staying;
    for (const TableConflict& conflict : ielr.tables.conflicts) {
        if (conflict.reductions.size() > 1)
            staying.emplace(ielr.origins[conflict.state], conflict.terminal);
    }
    for (TableConflict& conflict : lalr.tables.conflicts) {
        conflict.only_in_lalr =
            conflict.reductions.size() > 1 &&
            !staying.contains({lalr.origins[conflict.state], conflict.terminal});
    }
}

// Folding an alternative into tails joins states that its unfolded rules would keep apart, so LALR
// may merge lookaheads that it otherwise would not. IELR splits those states again.
bool may_come_from_folding(const Grammar& grammar, const TableConflict& conflict) {
    return conflict.reductions.size() > 1 &&
           std::ranges::any_of(conflict.reductions, [&](RuleId id) {
               const Rule& rule = grammar.rules[id];
               return grammar.is_tail(rule.lhs) ||
                      (!rule.rhs.empty() && grammar.is_tail(rule.rhs.back()));
           });
}

// Returns none if the automaton exceeds the allowance.
std::optional<ParserTables> make_tables(const Grammar& grammar, Allowance allowance, IelrHint hint,
                                        Diagnostics& diagnostics) {
    const std::optional<Automaton> automaton = build_lr0(grammar, allowance, diagnostics);
    if (!automaton) return std::nullopt;
    const Lookaheads lookaheads = lalr_lookaheads(grammar, *automaton);
    if (grammar.algorithm == Algorithm::ielr ||
        (grammar.algorithm == Algorithm::glr && grammar.bison.glr_on_ielr) ||
        !find_insertion_contests(grammar, *automaton, lookaheads).empty()) {
        std::optional<Tabulated> ielr = tabulate_ielr(grammar, *automaton, lookaheads, allowance);
        return ielr ? std::optional(std::move(ielr->tables)) : std::nullopt;
    }
    Tabulated lalr = tabulate(grammar, *automaton, lookaheads);
    // Merging states can add conflicts only between reductions.
    if (grammar.algorithm != Algorithm::lalr || lalr.tables.reduce_reduce_count() == 0)
        return std::move(lalr.tables);
    const auto involves_tail = [&](const TableConflict& conflict) {
        return may_come_from_folding(grammar, conflict);
    };
    if (std::ranges::none_of(lalr.tables.conflicts, involves_tail)) {
        if (hint != IelrHint::wanted) return std::move(lalr.tables);
        allowance.states = std::min(allowance.states, ielr_hint_states + automaton->size());
    }
    std::optional<Tabulated> ielr = tabulate_ielr(grammar, *automaton, lookaheads, allowance);
    if (ielr) mark_conflicts_of_merging(lalr, *ielr);
    for (const TableConflict& conflict : lalr.tables.conflicts) {
        if (ielr && conflict.only_in_lalr && involves_tail(conflict))
            return std::move(ielr->tables);
    }
    return std::move(lalr.tables);
}

}  // namespace

ParserTables build_parser_tables(const Grammar& grammar, const BuildOptions& options,
                                 Diagnostics& diagnostics, IelrHint hint) {
    std::optional<ParserTables> tables =
        make_tables(grammar, {options.limits.lr_states, &options.cancel}, hint, diagnostics);
    if (!tables) {
        diagnostics.error(
            grammar.rules.front().place, "limit",
            fmt::format("the parser's automaton is too large: the limit `lr_states` is {}",
                        options.limits.lr_states));
        return {};
    }
    check_reductions_end(grammar, *tables, diagnostics);
    return std::move(*tables);
}

}  // namespace plyx::detail
