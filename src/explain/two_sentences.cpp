#include "explain/two_sentences.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace plyx::detail {
namespace {

// Dijkstra's search. `expand(node, visit)` calls `visit(next, cost)`, and is true at a goal.
// Returns the way from the goal back to a start, or nothing.
template <class Node, class Expand>
std::vector<Node> shortest_way(const std::vector<std::pair<Node, std::uint32_t>>& starts,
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
        std::vector<Node> way{node};
        while (const auto previous = before[way.back()]) way.push_back(*previous);
        return way;
    }
    return {};
}

constexpr std::size_t no_step_limit = std::numeric_limits<std::size_t>::max();

// The terminal must be able to follow `symbol`, which starts `distance` states further back.
struct Debt {
    bool is_open = false;
    NonterminalId symbol;
    std::uint32_t distance = 0;

    friend auto operator<=>(const Debt&, const Debt&) = default;
};

class SentenceFinder {
public:
    SentenceFinder(const Atlas& atlas, const Openings& openings, TerminalId terminal)
        : atlas_(atlas), grammar_(atlas.grammar), openings_(openings), terminal_(terminal) {}

    Debt debt_of(std::optional<RuleId> reduction) const {
        if (!reduction) return {};
        const Rule& rule = grammar_.rules[*reduction];
        return {true, rule.lhs, static_cast<std::uint32_t>(rule.rhs.size())};
    }

    // The cores on a shortest way from a start to `end` that settles both debts, or nothing.
    std::vector<StateId> find_prefix(const Routes& routes, StateId end, std::array<Debt, 2> debts,
                                     std::size_t max_steps) const {
        struct Node {
            StateId state;
            std::array<Debt, 2> debts;
            bool came_back = false;
            auto operator<=>(const Node&) const = default;
        };
        const auto expand = [&](const Node& node, const auto& visit) {
            const Routes::State& here = routes.states[node.state];
            if (!node.debts[0].is_open && !node.debts[1].is_open) return true;
            Node next{node.state, node.debts};
            for (Debt& debt : next.debts) {
                if (!debt.is_open || debt.distance > 0) continue;
                for (const auto [rule, dot] : items_after(here.core, debt.symbol)) {
                    const bool opens = openings_.of_rest(rule, dot).length < no_way;
                    debt = opens ? Debt{} : Debt{true, grammar_.rules[rule].lhs, dot - 1};
                    if (opens || atlas_.rest_length(rule, dot) == 0) visit(next, 0);
                }
                return false;
            }
            for (Debt& debt : next.debts) debt.distance -= debt.is_open ? 1 : 0;
            // The cost is what a step adds to the shortest whole prefix.
            for (const StateId state : here.predecessors)
                visit({state, next.debts, true}, routes.states[state].distance + 1 - here.distance);
            return false;
        };
        const auto way = shortest_way<Node>({{{end, debts, true}, 0}}, max_steps, expand);
        if (way.empty()) return {};
        std::vector<StateId> prefix;
        for (StateId state = way[0].state; routes.states[state].distance > 0;) {
            state = routes.states[state].predecessors[0];
            prefix.push_back(routes.states[state].core);
        }
        std::ranges::reverse(prefix);
        for (const Node& node : way) {
            if (node.came_back) prefix.push_back(routes.states[node.state].core);
        }
        return prefix;
    }

    // The shortest way to a sentence from a prefix that allows the move.
    Play complete(const std::vector<StateId>& prefix, std::optional<RuleId> reduction) const {
        // The rest of an item is to be read. Its rule starts in the state `prefix[start]`.
        struct Node {
            std::size_t start;
            RuleId rule;
            std::uint32_t dot;
            bool opens;    // the terminal comes in that rest
            bool is_owed;  // it comes after it
            auto operator<=>(const Node&) const = default;
        };
        std::vector<std::pair<Node, std::uint32_t>> starts;
        const std::size_t end = prefix.size() - 1;
        if (reduction) {
            const std::uint32_t size = debt_of(reduction).distance;
            starts.push_back({{end - size, *reduction, size, false, true}, 0});
        } else {
            for (const auto [rule, dot] : items_after(prefix[end], terminal_)) {
                starts.push_back(
                    {{end + 1 - dot, rule, dot - 1, true, false}, atlas_.rest_length(rule, dot)});
            }
        }
        const auto expand = [&](const Node& node, const auto& visit) {
            if (node.rule.index < grammar_.starts.size()) return true;
            const NonterminalId symbol = grammar_.rules[node.rule].lhs;
            for (const auto [rule, dot] : items_after(prefix[node.start], symbol)) {
                const std::size_t start = node.start + 1 - dot;
                const std::uint32_t rest = atlas_.rest_length(rule, dot);
                if (!node.is_owed || rest == 0)
                    visit({start, rule, dot, false, node.is_owed}, rest);
                const std::uint32_t opened = openings_.of_rest(rule, dot).length;
                if (node.is_owed && opened < no_way) visit({start, rule, dot, true, false}, opened);
            }
            return false;
        };
        Play play;
        for (const StateId state : std::span(prefix).subspan(1))
            play.prefix.push_back(atlas_.symbol_before(state));
        const std::vector<Node> way = shortest_way(starts, no_step_limit, expand);
        // `$accept : START $end` shows only where the conflict is about the end.
        for (std::size_t i = way.size(); i > (terminal_ == end_terminal ? 0 : 1); --i) {
            const Node& node = way[i - 1];
            (openings_.*(node.opens ? &Openings::open_and_finish : &Openings::finish))(
                node.rule, node.dot, play.steps);
        }
        return play;
    }

private:
    std::span<const LrItem> items_after(StateId core, SymbolId symbol) const {
        return atlas_.automaton[atlas_.automaton[core].on(symbol)->target].kernel;
    }

    const Atlas& atlas_;
    const Grammar& grammar_;
    const Openings& openings_;
    TerminalId terminal_;
};

}  // namespace

std::vector<StateId> find_shared_prefix(const Atlas& atlas, const Openings& openings,
                                        const ConflictSite& site, std::size_t max_steps) {
    const SentenceFinder finder(atlas, openings, site.terminal);
    const std::array debts{finder.debt_of(site.reductions[0]), finder.debt_of(site.reductions[1])};
    // One debt takes a step for each item of the automaton at most, but two can take the square.
    return finder.find_prefix(atlas.of_tables, site.state, debts,
                              site.reductions[0] ? max_steps : no_step_limit);
}

std::array<Play, 2> find_two_sentences(const Atlas& atlas, const Openings& openings,
                                       const ConflictSite& site,
                                       const std::vector<StateId>& shared) {
    const SentenceFinder finder(atlas, openings, site.terminal);
    std::array<Play, 2> plays;
    for (std::size_t side = 0; side < 2; ++side) {
        const Debt debt = finder.debt_of(site.reductions[side]);
        std::vector<StateId> prefix = shared;
        if (prefix.empty())
            prefix = finder.find_prefix(atlas.of_tables, site.state, {debt}, no_step_limit);
        // A lookahead can come from a way that precedence has cut off.
        if (prefix.empty()) {
            const StateId core = atlas.core_of(site.state);
            prefix = finder.find_prefix(atlas.of_automaton, core, {debt}, no_step_limit);
        }
        plays[side] = finder.complete(prefix, site.reductions[side]);
    }
    return plays;
}

}  // namespace plyx::detail
