#include "model/tables/endless_reductions.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>
#include <vector>

#include "model/language/cycles.hpp"
#include "model/language/graph.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

class LoopFinder {
public:
    LoopFinder(const Grammar& grammar, const ParserTables& tables)
        : grammar_(grammar), tables_(tables) {}

    // A loop that makes the stack higher comes to a state again by symbols that are all empty.
    void find_growing() {
        Graph empty_steps(tables_.state_count());
        for (const StateId from : tables_.states.ids()) {
            tables_.for_each_goto(from, [&](NonterminalId symbol, StateId to) {
                if (grammar_.is_nullable(symbol)) empty_steps[from.index].push_back(to.index);
            });
        }
        const Components components = find_components(empty_steps);
        for (const StateId state : tables_.states.ids()) {
            if (components.is_on_cycle(empty_steps, state.index)) try_terminals({state});
        }
    }

    // Any other loop makes a symbol of itself.
    void find_level() {
        std::set<NonterminalId> cyclic;
        for (const CyclicRule& found : find_cyclic_rules(grammar_))
            cyclic.insert(grammar_.rules[found.rule].lhs);
        if (cyclic.empty()) return;
        for (const StateId from : tables_.states.ids()) {
            tables_.for_each_goto(from, [&](NonterminalId symbol, StateId to) {
                if (cyclic.contains(symbol)) try_terminals({from, to});
            });
        }
    }

    ReductionLoops loops;

private:
    void try_terminals(const std::vector<StateId>& stack) {
        for (const TerminalId terminal : grammar_.terminals.ids()) {
            follow(stack, terminal);
            if (grammar_.heeds_line_breaks) follow(stack, {terminal, true});
        }
    }

    // Reduces for as long as the first state stays. That never ends if a state is entered while it
    // is still on the stack, or a second time from the same place.
    void follow(const std::vector<StateId>& start, Lookahead lookahead) {
        struct Level {
            StateId state;
            std::vector<StateId> entered = {};
        };
        std::vector<Level> stack;
        for (const StateId state : start) stack.push_back({state});
        std::set<StateId> on_stack{start.back()};
        for (std::set<RuleId> reduced;;) {
            const Move move = tables_.move(stack.back().state, lookahead);
            if (move.kind() != Move::Kind::reduce) return;
            const Rule& rule = grammar_.rules[move.rule()];
            if (rule.rhs.size() >= stack.size()) return;
            reduced.insert(move.rule());
            for (std::size_t i = 0; i < rule.rhs.size(); ++i, stack.pop_back())
                on_stack.erase(stack.back().state);
            const StateId next = tables_.go_to(stack.back().state, rule.lhs);
            if (!on_stack.insert(next).second ||
                std::ranges::count(stack.back().entered, next) != 0) {
                loops.closing.insert(move.rule());
                return loops.all.merge(reduced);
            }
            stack.back().entered.push_back(next);
            stack.push_back({next});
        }
    }

    const Grammar& grammar_;
    const ParserTables& tables_;
};

}  // namespace

ReductionLoops find_reduction_loops(const Grammar& grammar, const ParserTables& tables) {
    LoopFinder finder(grammar, tables);
    finder.find_growing();
    finder.find_level();
    return std::move(finder.loops);
}

void check_reductions_end(const Grammar& grammar, const ParserTables& tables,
                          Diagnostics& diagnostics) {
    const ReductionLoops loops = find_reduction_loops(grammar, tables);
    if (loops.closing.empty()) return;
    const char* cure = find_cyclic_rules(grammar).empty()
                           ? "a rule starts with itself after symbols that can be empty: rewrite "
                             "it, or use the algorithm `glr`"
                           : "a rule adds only symbols that can be empty to itself: let one of "
                             "them hold at least one token";
    for (const RuleId id : loops.closing) {
        const Rule& rule = grammar.rules[id];
        diagnostics
            .error(rule.place, "endless",
                   compose("the parser could reduce `{}` for ever without reading a token",
                           written_rule(grammar, rule)))
            .notes.emplace_back(cure);
    }
}

}  // namespace plyx::detail
