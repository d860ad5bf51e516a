#include "lr/parser_builder.hpp"

#include <fmt/core.h>

#include <set>

#include "lr/ielr.hpp"
#include "lr/tabulation.hpp"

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

ParserTables make_tables(const Grammar& grammar, Allowance allowance) {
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
    if (grammar.algorithm == Algorithm::lalr && lalr.tables.reduce_reduce_count() > 0) {
        try {
            mark_conflicts_of_merging(lalr, ielr());
        } catch (const TooManyStates&) {
            // Then IELR is no cure to recommend.
        }
    }
    return std::move(lalr.tables);
}

// Without a cycle in the grammar, endless reducing must grow the stack, and so come to a state
// that is still on it. Returns the rule that closes the circle.
std::optional<RuleId> find_endless_reduction(const Grammar& grammar, const ParserTables& tables,
                                             StateId from, TerminalId terminal) {
    std::vector<StateId> stack{from};
    std::set<StateId> on_stack{from};
    for (;;) {
        const Move move = tables.action(stack.back(), terminal);
        if (move.kind() != Move::Kind::reduce) return std::nullopt;
        const Rule& rule = grammar.rules[move.rule()];
        if (rule.rhs.size() >= stack.size()) return std::nullopt;
        for (std::size_t i = 0; i < rule.rhs.size(); ++i, stack.pop_back())
            on_stack.erase(stack.back());
        stack.push_back(tables.go_to(stack.back(), rule.lhs));
        if (!on_stack.insert(stack.back()).second) return move.rule();
    }
}

}  // namespace

void check_reductions_end(const Grammar& grammar, const ParserTables& tables,
                          Diagnostics& diagnostics) {
    Graph empty_steps(tables.state_count());
    std::vector<NonterminalId> nullable;
    for (const NonterminalId symbol : grammar.nonterminals.ids()) {
        if (grammar.is_nullable(symbol)) nullable.push_back(symbol);
    }
    for (const StateId state : tables.states.ids()) {
        if (tables.gotos.rows[state.index].block_count == 0) continue;
        for (const NonterminalId symbol : nullable) {
            if (tables.has_goto(state, symbol))
                empty_steps[state.index].push_back(tables.go_to(state, symbol).index);
        }
    }
    const Components components = find_components(empty_steps);
    std::set<RuleId> reported;
    for (const StateId state : tables.states.ids()) {
        if (!components.is_on_cycle(empty_steps, state.index)) continue;
        for (const TerminalId terminal : grammar.terminals.ids()) {
            const auto rule = find_endless_reduction(grammar, tables, state, terminal);
            if (!rule || !reported.insert(*rule).second) continue;
            diagnostics
                .error(grammar.rules[*rule].place, "endless",
                       fmt::format("the parser could reduce `{}` for ever without reading a token",
                                   written_rule(grammar, grammar.rules[*rule])))
                .notes.emplace_back(
                    "a rule starts with itself after symbols that can be empty: rewrite it, "
                    "or use the algorithm `glr`");
        }
    }
}

ParserTables build_parser_tables(const Grammar& grammar, const BuildOptions& options,
                                 Diagnostics& diagnostics) {
    try {
        ParserTables tables = make_tables(grammar, {options.limits.lr_states, &options.cancel});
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
