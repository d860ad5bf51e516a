#include "compiler/counterexamples/search_graph.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

// Walks breadth first from the start states. `follow(state, transition)` is given a transition of
// the state's LR(0) core, and returns where it leads from the state, if the state has it.
template <class Follow>
Paths find_paths(const SearchGraph& graph, std::size_t state_count, Follow follow) {
    Paths paths;
    paths.states.resize(state_count);
    std::vector<StateId> order;
    for (std::size_t start = 0; start < graph.grammar.starts.size(); ++start) {
        paths.states[order.emplace_back(start)] = {StateId(start), {}, 0};
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        const StateId from = order[i];
        for (const Transition& transition : graph.automaton[paths.states[from].core].transitions) {
            const std::optional<StateId> to = follow(from, transition);
            if (!to) continue;
            Paths::State& target = paths.states[*to];
            target.predecessors.push_back(from);
            if (target.distance != unreachable) continue;
            target.core = transition.target;
            target.distance = paths.states[from].distance + 1;
            order.push_back(*to);
        }
    }
    return paths;
}

std::optional<StateId> follow_tables(const ParserTables& tables, StateId from, SymbolId symbol) {
    if (!symbol.is_terminal()) return tables.go_to(from, symbol.nonterminal());
    return tables.shift_target(from, symbol.terminal());
}

// The grammar has tables already, so this meets no limit and no error.
Automaton automaton_of(const Grammar& grammar) {
    Diagnostics unused;
    return build_lr0(grammar, {unreachable}, unused).value();
}

}  // namespace

SearchGraph::SearchGraph(const Grammar& of_grammar, const ParserTables& tables)
    : grammar(of_grammar),
      automaton(automaton_of(grammar)),
      lookaheads(lalr_lookaheads(grammar, automaton)) {
    of_tables = find_paths(*this, tables.state_count(), [&](StateId from, Transition transition) {
        return follow_tables(tables, from, transition.symbol);
    });
    of_automaton = find_paths(*this, automaton.size(), [](StateId, Transition transition) {
        return std::optional(transition.target);
    });
    for (const Rule& rule : grammar.rules) {
        auto& rest = rests_.emplace_back(rule.rhs.size() + 1);
        for (std::size_t dot = rule.rhs.size(); dot-- > 0;)
            rest[dot] = rest[dot + 1] + (grammar.is_nullable(rule.rhs[dot]) ? 0 : 1);
    }
}

SymbolId SearchGraph::symbol_before(StateId core) const {
    const LrItem item = automaton[core].kernel[0];
    return grammar.rules[item.rule].rhs[item.dot - 1];
}

// The steps make the nodes in postorder, and a Derivation lists them in preorder. So they are first
// linked into a tree. Node 0 is the mark of the conflict.
Derivation derivation_of(const Grammar& grammar, const Trace& trace) {
    struct Linked {
        Derivation::Node node;
        std::vector<std::size_t> children;
    };
    std::vector<Linked> all{{{"•"}, {}}};
    std::vector<std::size_t> stack;
    const auto push = [&](Derivation::Node node, std::vector<std::size_t> children = {}) {
        stack.push_back(all.size());
        all.push_back({std::move(node), std::move(children)});
    };
    for (const SymbolId symbol : trace.prefix) push({grammar.name(symbol)});
    const std::size_t first_step = all.size();
    for (const auto [kind, symbol, id] : trace.steps) {
        if (kind != Trace::Step::Kind::reduce) {
            push({.symbol = grammar.name(symbol), .is_empty = kind == Trace::Step::Kind::vanish});
            continue;
        }
        const Rule& rule = grammar.rules[id];
        std::vector<std::size_t> children(stack.end() - std::ssize(rule.rhs), stack.end());
        stack.resize(stack.size() - children.size());
        // The mark ends the first step's reduction, or stands before its shift.
        if (all.size() == first_step) {
            children.push_back(0);
        } else if (trace.steps[0].kind == Trace::Step::Kind::shift) {
            const auto token = std::ranges::find(children, first_step);
            if (token != children.end()) children.insert(token, 0);
        }
        push({.symbol = grammar.name(rule.lhs), .rule = id.index}, std::move(children));
    }

    Derivation derivation;
    while (!stack.empty()) {
        auto& [node, children] = all[stack.back()];
        stack.pop_back();
        for (const std::size_t child : children) all[child].node.depth = node.depth + 1;
        stack.insert(stack.end(), children.rbegin(), children.rend());
        derivation.nodes.push_back(std::move(node));
    }
    return derivation;
}

}  // namespace plyx::detail
