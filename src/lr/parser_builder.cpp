#include "lr/parser_builder.hpp"

#include <fmt/format.h>

#include <set>

#include "lr/ielr.hpp"
#include "lr/tabulation.hpp"
#include "tables/endless_reductions.hpp"

namespace plyx::detail {
namespace {

Tabulated tabulate_split(const Grammar& grammar, const SplitAutomaton& split) {
    Tabulated result =
        tabulate(grammar, split.automaton, lalr_lookaheads(grammar, split.automaton));
    for (StateId& origin : result.origins) origin = split.cores[origin];
    return result;
}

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

ParserTables make_tables(const Grammar& grammar, Allowance allowance, Merging merging) {
    const Automaton automaton = build_lr0(grammar, allowance);
    const Lookaheads lookaheads = lalr_lookaheads(grammar, automaton);
    const auto ielr = [&] {
        return tabulate_split(grammar, split_states(grammar, automaton, lookaheads, allowance));
    };
    if (grammar.algorithm == Algorithm::ielr ||
        (grammar.algorithm == Algorithm::glr && grammar.bison.glr_on_ielr))
        return ielr().tables;
    Tabulated lalr = tabulate(grammar, automaton, lookaheads);
    // Merging states can only add conflicts between reductions.
    if (merging == Merging::examined && grammar.algorithm == Algorithm::lalr &&
        lalr.tables.reduce_reduce_count() > 0) {
        try {
            mark_conflicts_of_merging(lalr, ielr());
        } catch (const TooManyStates&) {
            // Then IELR is no cure to recommend.
        }
    }
    return std::move(lalr.tables);
}

}  // namespace

ParserTables build_parser_tables(const Grammar& grammar, const BuildOptions& options,
                                 Diagnostics& diagnostics, Merging merging) {
    try {
        ParserTables tables =
            make_tables(grammar, {options.limits.lr_states, &options.cancel}, merging);
        check_reductions_end(grammar, tables, diagnostics);
        return tables;
    } catch (const TooManyStates&) {
        diagnostics.error(
            grammar.rules.front().place, "limit",
            fmt::format("the parser's automaton is too large: the limit `lr_states` is {}",
                        options.limits.lr_states));
        return {};
    }
}

}  // namespace plyx::detail
