#include "compiler/counterexamples/nonunifying.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>

namespace plyx::detail {
namespace {

// Dijkstra's search. `expand(node, visit)` calls `visit(next, cost)`, and is true at a goal.
// Returns the path from the goal back to a start, or nothing.
template <class Node, class Expand>
std::vector<Node> shortest_path(const std::vector<std::pair<Node, std::uint32_t>>& starts,
                                std::size_t max_steps, Expand expand) {
    std::map<Node, std::optional<Node>> before;
    std::set<std::tuple<std::size_t, std::size_t, Node, std::optional<Node>>> queue;
    std::size_t steps = 0;
    for (const auto& [node, cost] : starts) queue.emplace(cost, steps++, node, std::nullopt);
    while (!queue.empty() && steps < max_steps) {
        const auto entry = queue.extract(queue.begin());
        const Node& node = std::get<2>(entry.value());
        if (!before.emplace(node, std::get<3>(entry.value())).second) continue;
        const auto visit = [&](const Node& next, std::uint32_t cost) {
            ++steps;
            if (!before.contains(next))
                queue.emplace(std::get<0>(entry.value()) + cost, steps, next, node);
        };
        if (!expand(node, visit)) continue;
        std::vector<Node> path{node};
        while (const auto previous = before[path.back()]) path.push_back(*previous);
        return path;
    }
    return {};
}

constexpr std::size_t no_step_limit = std::numeric_limits<std::size_t>::max();

// Says that the terminal must be able to follow `symbol`, which starts `distance` states further
// back. A shift has no such duty, so its lookahead is never open.
struct PendingLookahead {
    bool is_open = false;
    NonterminalId symbol;
    std::uint32_t distance = 0;

    friend auto operator<=>(const PendingLookahead&, const PendingLookahead&) = default;
};

class SentenceFinder {
public:
    SentenceFinder(const SearchGraph& graph, const ShortestStarts& shortest_starts,
                   TerminalId terminal)
        : graph_(graph),
          grammar_(graph.grammar),
          shortest_starts_(shortest_starts),
          terminal_(terminal) {}

    PendingLookahead pending_after(std::optional<RuleId> reduction) const {
        if (!reduction) return {};
        const Rule& rule = grammar_.rules[*reduction];
        return {true, rule.lhs, static_cast<std::uint32_t>(rule.rhs.size())};
    }

    // Returns the LR(0) states on a shortest path from a start state to `end` that settles both
    // pending lookaheads, or nothing.
    std::vector<StateId> find_prefix(const Paths& paths, StateId end,
                                     std::array<PendingLookahead, 2> pending,
                                     std::size_t max_steps) const {
        struct Node {
            StateId state;
            std::array<PendingLookahead, 2> pending;
            bool came_back = false;  // reached by a step to a predecessor, so part of the path
            auto operator<=>(const Node&) const = default;
        };
        const auto expand = [&](const Node& node, const auto& visit) {
            const Paths::State& here = paths.states[node.state];
            if (!node.pending[0].is_open && !node.pending[1].is_open) return true;
            Node next{node.state, node.pending};
            for (PendingLookahead& lookahead : next.pending) {
                if (!lookahead.is_open || lookahead.distance > 0) continue;
                for (const auto [rule, dot] : items_after(here.core, lookahead.symbol)) {
                    const bool opens = shortest_starts_.of_rest(rule, dot).length < unreachable;
                    lookahead = opens ? PendingLookahead{}
                                      : PendingLookahead{true, grammar_.rules[rule].lhs, dot - 1};
                    if (opens || graph_.rest_length(rule, dot) == 0) visit(next, 0);
                }
                return false;
            }
            for (PendingLookahead& lookahead : next.pending)
                lookahead.distance -= lookahead.is_open ? 1 : 0;
            // The cost is what a step adds to the shortest whole prefix.
            for (const StateId state : here.predecessors)
                visit({state, next.pending, true},
                      paths.states[state].distance + 1 - here.distance);
            return false;
        };
        const auto path = shortest_path<Node>({{{end, pending, true}, 0}}, max_steps, expand);
        if (path.empty()) return {};
        std::vector<StateId> prefix;
        for (StateId state = path[0].state; paths.states[state].distance > 0;) {
            state = paths.states[state].predecessors[0];
            prefix.push_back(paths.states[state].core);
        }
        std::ranges::reverse(prefix);
        for (const Node& node : path) {
            if (node.came_back) prefix.push_back(paths.states[node.state].core);
        }
        return prefix;
    }

    // Finishes a prefix that allows the move to a shortest whole sentence.
    Trace complete(const std::vector<StateId>& prefix, std::optional<RuleId> reduction) const {
        // An item whose rest is still to be derived. Its rule starts in the state `prefix[start]`.
        struct Node {
            std::size_t start;
            RuleId rule;
            std::uint32_t dot;
            bool opens;       // that rest starts with the terminal
            bool is_pending;  // the terminal is yet to come, after that rest
            auto operator<=>(const Node&) const = default;
        };
        std::vector<std::pair<Node, std::uint32_t>> starts;
        const std::size_t end = prefix.size() - 1;
        if (reduction) {
            const std::uint32_t size = pending_after(reduction).distance;
            starts.push_back({{end - size, *reduction, size, false, true}, 0});
        } else {
            for (const auto [rule, dot] : items_after(prefix[end], terminal_)) {
                starts.push_back(
                    {{end + 1 - dot, rule, dot - 1, true, false}, graph_.rest_length(rule, dot)});
            }
        }
        const auto expand = [&](const Node& node, const auto& visit) {
            if (node.rule.index < grammar_.starts.size()) return true;
            const NonterminalId symbol = grammar_.rules[node.rule].lhs;
            for (const auto [rule, dot] : items_after(prefix[node.start], symbol)) {
                const std::size_t start = node.start + 1 - dot;
                const std::uint32_t rest = graph_.rest_length(rule, dot);
                if (!node.is_pending || rest == 0)
                    visit({start, rule, dot, false, node.is_pending}, rest);
                const std::uint32_t opened = shortest_starts_.of_rest(rule, dot).length;
                if (node.is_pending && opened < unreachable)
                    visit({start, rule, dot, true, false}, opened);
            }
            return false;
        };
        Trace trace;
        for (const StateId state : std::span(prefix).subspan(1))
            trace.prefix.push_back(graph_.symbol_before(state));
        const std::vector<Node> path = shortest_path(starts, no_step_limit, expand);
        // `$accept : START $end` shows only where the conflict is about the end.
        for (std::size_t i = path.size(); i > (terminal_ == end_terminal ? 0 : 1); --i) {
            const Node& node = path[i - 1];
            (shortest_starts_.*
             (node.opens ? &ShortestStarts::open_and_finish : &ShortestStarts::finish))(
                node.rule, node.dot, trace.steps);
        }
        return trace;
    }

private:
    std::span<const LrItem> items_after(StateId core, SymbolId symbol) const {
        return graph_.automaton[graph_.automaton[core].on(symbol)->target].kernel;
    }

    const SearchGraph& graph_;
    const Grammar& grammar_;
    const ShortestStarts& shortest_starts_;
    TerminalId terminal_;
};

}  // namespace

ShortestStarts::ShortestStarts(const SearchGraph& graph, TerminalId terminal)
    : graph_(graph), ways_(graph.grammar.symbol_count()) {
    const Grammar& grammar = graph.grammar;
    std::vector<std::vector<LrItem>> opened_by(grammar.symbol_count());
    for (const RuleId rule : grammar.rules.ids()) {
        std::uint32_t dot = 0;
        for (const SymbolId symbol : grammar.rules[rule].rhs) {
            opened_by[grammar.number(symbol)].push_back({rule, dot++});
            if (!grammar.is_nullable(symbol)) break;
        }
    }
    ways_[terminal.index].length = 1;
    for (std::set queue{std::pair{1U, terminal.index}}; !queue.empty();) {
        const auto [length, symbol] = queue.extract(queue.begin()).value();
        if (length != ways_[symbol].length) continue;
        for (const LrItem item : opened_by[symbol]) {
            const std::uint32_t outer = grammar.number(grammar.rules[item.rule].lhs);
            const std::uint32_t longer = length + graph.rest_length(item.rule, item.dot + 1);
            if (longer >= ways_[outer].length) continue;
            ways_[outer] = {longer, item};
            queue.emplace(longer, outer);
        }
    }
}

ShortestStarts::Start ShortestStarts::of_rest(RuleId rule, std::uint32_t dot) const {
    const auto& rhs = graph_.grammar.rules[rule].rhs;
    Start best;
    for (; dot < rhs.size(); ++dot) {
        const std::uint32_t length =
            ways_[graph_.grammar.number(rhs[dot])].length + graph_.rest_length(rule, dot + 1);
        if (length < best.length) best = {length, dot};
        if (!graph_.grammar.is_nullable(rhs[dot])) break;
    }
    return best;
}

// Deriving the empty text can take exponentially many rules, so only a directly empty one is shown.
void ShortestStarts::pass(SymbolId symbol, std::vector<Trace::Step>& steps) const {
    const Grammar& grammar = graph_.grammar;
    if (!grammar.is_nullable(symbol)) return steps.push_back(Trace::Step::shift(symbol));
    for (const RuleId rule : grammar.nonterminals[symbol.nonterminal()].rules) {
        if (grammar.rules[rule].rhs.empty()) return steps.push_back(Trace::Step::reduce(rule));
    }
    steps.push_back({Trace::Step::Kind::vanish, symbol, {}});
}

void ShortestStarts::finish(RuleId rule, std::uint32_t dot, std::vector<Trace::Step>& steps) const {
    for (const SymbolId symbol : std::span(graph_.grammar.rules[rule].rhs).subspan(dot))
        pass(symbol, steps);
    steps.push_back(Trace::Step::reduce(rule));
}

void ShortestStarts::open_and_finish(RuleId rule, std::uint32_t dot,
                                     std::vector<Trace::Step>& steps) const {
    std::vector<LrItem> entered{{rule, of_rest(rule, dot).position}};
    for (;; dot = 0) {
        const auto& rhs = graph_.grammar.rules[entered.back().rule].rhs;
        for (; dot < entered.back().dot; ++dot) pass(rhs[dot], steps);
        if (rhs[dot].is_terminal()) {
            pass(rhs[dot], steps);
            break;
        }
        entered.push_back(ways_[graph_.grammar.number(rhs[dot])].item);
    }
    for (; !entered.empty(); entered.pop_back())
        finish(entered.back().rule, entered.back().dot + 1, steps);
}

std::vector<StateId> find_shared_prefix(const SearchGraph& graph,
                                        const ShortestStarts& shortest_starts,
                                        const ConflictSite& site, std::size_t max_steps) {
    const SentenceFinder finder(graph, shortest_starts, site.terminal);
    const std::array pending{finder.pending_after(site.reductions[0]),
                             finder.pending_after(site.reductions[1])};
    // One pending lookahead takes at most a step for each item of the automaton. Two can take the
    // square of that, so only they need a limit.
    return finder.find_prefix(graph.of_tables, site.state, pending,
                              site.reductions[0] ? max_steps : no_step_limit);
}

std::array<Trace, 2> find_two_sentences(const SearchGraph& graph,
                                        const ShortestStarts& shortest_starts,
                                        const ConflictSite& site,
                                        const std::vector<StateId>& shared) {
    const SentenceFinder finder(graph, shortest_starts, site.terminal);
    std::array<Trace, 2> traces;
    for (std::size_t side = 0; side < 2; ++side) {
        const PendingLookahead lookahead = finder.pending_after(site.reductions[side]);
        std::vector<StateId> prefix = shared;
        if (prefix.empty())
            prefix = finder.find_prefix(graph.of_tables, site.state, {lookahead}, no_step_limit);
        // A lookahead can come from a path that precedence has taken out of the tables.
        if (prefix.empty()) {
            const StateId core = graph.core_of(site.state);
            prefix = finder.find_prefix(graph.of_automaton, core, {lookahead}, no_step_limit);
        }
        traces[side] = finder.complete(prefix, site.reductions[side]);
    }
    return traces;
}

}  // namespace plyx::detail
