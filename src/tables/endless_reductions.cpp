#include "tables/endless_reductions.hpp"

#include <optional>
#include <set>
#include <vector>

#include "language/graph.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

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
                       compose("the parser could reduce `{}` for ever without reading a token",
                               written_rule(grammar, grammar.rules[*rule])))
                .notes.emplace_back(
                    "a rule starts with itself after symbols that can be empty: rewrite it, "
                    "or use the algorithm `glr`");
        }
    }
}

}  // namespace plyx::detail
