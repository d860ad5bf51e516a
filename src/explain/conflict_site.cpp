#include "explain/conflict_site.hpp"

#include <algorithm>

namespace plyx::detail {
namespace {

// A breadth-first walk. `follow` gives the target of a core's transition, if the state has it.
template <class Follow>
Routes find_routes(const Atlas& atlas, std::size_t state_count, Follow follow) {
    Routes routes;
    routes.states.resize(state_count);
    std::vector<StateId> order;
    for (std::size_t start = 0; start < atlas.grammar.starts.size(); ++start) {
        routes.states[order.emplace_back(start)] = {StateId(start), {}, 0};
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        const StateId from = order[i];
        for (const Transition& transition : atlas.automaton[routes.states[from].core].transitions) {
            const std::optional<StateId> to = follow(from, transition);
            if (!to) continue;
            Routes::State& target = routes.states[*to];
            target.predecessors.push_back(from);
            if (target.distance != no_way) continue;
            target.core = transition.target;
            target.distance = routes.states[from].distance + 1;
            order.push_back(*to);
        }
    }
    return routes;
}

std::optional<StateId> follow_tables(const ParserTables& tables, StateId from, SymbolId symbol) {
    if (!symbol.is_terminal()) return tables.go_to(from, symbol.nonterminal());
    const Move move = tables.action(from, symbol.terminal());
    if (move.kind() == Move::Kind::shift) return move.state();
    if (move.kind() == Move::Kind::fork) return tables.conflicts[move.index()].shift;
    return std::nullopt;
}

}  // namespace

Atlas::Atlas(const Grammar& of_grammar, const ParserTables& tables)
    : grammar(of_grammar),
      automaton(build_lr0(grammar, {no_way})),
      lookaheads(lalr_lookaheads(grammar, automaton)) {
    of_tables = find_routes(*this, tables.state_count(), [&](StateId from, Transition transition) {
        return follow_tables(tables, from, transition.symbol);
    });
    of_automaton = find_routes(*this, automaton.size(), [](StateId, Transition transition) {
        return std::optional(transition.target);
    });
    for (const Rule& rule : grammar.rules) {
        auto& rest = rests_.emplace_back(rule.rhs.size() + 1);
        for (std::size_t dot = rule.rhs.size(); dot-- > 0;)
            rest[dot] = rest[dot + 1] + (grammar.is_nullable(rule.rhs[dot]) ? 0 : 1);
    }
}

SymbolId Atlas::symbol_before(StateId core) const {
    const LrItem item = automaton[core].kernel[0];
    return grammar.rules[item.rule].rhs[item.dot - 1];
}

// The steps name the nodes in postorder. Here the nodes are linked, and then listed in preorder.
Derivation derivation_of(const Grammar& grammar, const Play& play) {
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
    for (const SymbolId symbol : play.prefix) push({grammar.name(symbol)});
    const std::size_t first_step = all.size();
    for (const auto [kind, symbol, id] : play.steps) {
        if (kind != Play::Step::Kind::reduce) {
            push({.symbol = grammar.name(symbol), .is_empty = kind == Play::Step::Kind::vanish});
            continue;
        }
        const Rule& rule = grammar.rules[id];
        std::vector<std::size_t> children(stack.end() - std::ssize(rule.rhs), stack.end());
        stack.resize(stack.size() - children.size());
        // The mark ends the first step's reduction, or stands before its shift.
        if (all.size() == first_step) {
            children.push_back(0);
        } else if (play.steps[0].kind == Play::Step::Kind::shift) {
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
