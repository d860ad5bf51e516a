#include "runtime/forest/graph_stack.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

namespace plyx::detail {

GraphStack::GraphStack(const Grammar& grammar, const ParserTables& tables, StepBudget& budget,
                       BaseState base_state, Forest& forest)
    : grammar_(grammar),
      tables_(tables),
      budget_(budget),
      base_state_(std::move(base_state)),
      forest_(&forest),
      node_of_state_(tables.state_count()) {
    for (const Rule& rule : grammar.rules) longest_rule_ = std::max(longest_rule_, rule.rhs.size());
    symbols_.resize(2 * longest_rule_ + 1);
}

void GraphStack::reset(std::size_t depth) {
    nodes_.clear();
    edges_.clear();
    collect_at_ = min_edges_to_collect;
    lowest_base_ =
        nodes_.add({.state = base_state_(depth), .base_depth = static_cast<std::uint32_t>(depth)});
    heads_.assign(1, lowest_base_);
    const StateId initial = base_state_(0);
    accepting_state_ = tables_.go_to(initial, grammar_.starts[initial.index]);
}

// --- Reading a token

bool GraphStack::reduce(Lookahead next) {
    lookahead_ = next;
    failure_.reset();
    tops_ = heads_;
    edge_queue_.clear();
    shifts_.clear();
    accepting_.reset();
    std::uint32_t level = 0;
    for (const StackId head : heads_) {
        level = std::max(level, nodes_[head].level);
        for (EdgeId edge = newest_down(head); edge != no_edge; edge = edges_[edge].older_down) {
            edge_queue_.push_back(edge);
        }
    }
    start_round(level);
    // Reductions add to both lists.
    for (std::size_t node = 0, edge = 0; node < tops_.size() || edge < edge_queue_.size();) {
        if (node < tops_.size()) {
            make_moves_without_edges(tops_[node++]);
        } else {
            pivot_ = edge_queue_[edge++];
            symbols_[longest_rule_] = edges_[pivot_].symbol;
            climb(edges_[pivot_].upper, 1);
        }
    }
    return !shifts_.empty();
}

void GraphStack::shift(ForestId token) {
    start_round(level_ + 1);
    heads_.clear();
    for (const auto [from, to] : shifts_) add_edge(node_for(to, heads_), from, token);
}

template <class Visit>
void GraphStack::for_each_reduction(StackId node, Visit visit) {
    const Move move = nodes_[node].move;
    if (move.kind() == Move::Kind::reduce) visit(move.rule());
    if (move.kind() != Move::Kind::fork) return;
    for (const RuleId rule : tables_.conflicts[move.index()].reductions) visit(rule);
}

// A shift and the reduction of an empty rule pop nothing, so each is made once for a node. This
// comes before any other use of the node in a round, so it also looks up the node's move.
inline void GraphStack::make_moves_without_edges(StackId node) {
    const StateId state = nodes_[node].state;
    const Move move = nodes_[node].move = tables_.move(state, lookahead_);
    if (const auto target = tables_.shift_target(move)) {
        shifts_.push_back({node, *target});
        if (state == accepting_state_ && lookahead_.terminal == end_terminal) accepting_ = node;
    }
    for_each_reduction(node, [&](RuleId rule) {
        if (grammar_.rules[rule].rhs.empty()) finish_reduction(node, rule, 0);
    });
}

// Makes the reductions of `top` whose paths lead through the pivot, which is their `height`th edge.
// Then does the same for the nodes above `top`, where only empty symbols lead.
void GraphStack::climb(StackId top, std::size_t height) {
    budget_.spend(1);
    for_each_reduction(top, [&](RuleId rule) {
        const std::size_t length = grammar_.rules[rule].rhs.size();
        if (length == height) finish_reduction(edges_[pivot_].lower, rule, longest_rule_);
        if (length > height) descend(edges_[pivot_].lower, rule, length - height, longest_rule_);
    });
    if (height >= longest_rule_) return;
    for (EdgeId edge = newest_up(top); edge != no_edge; edge = edges_[edge].older_up) {
        if (edge >= pivot_) continue;
        symbols_[longest_rule_ + height] = edges_[edge].symbol;
        climb(edges_[edge].upper, height + 1);
    }
}

// Follows each path of `symbols_left` more edges down from `node`, and reduces it by `rule`. The
// symbols that have been passed so far start at `symbols_[first_symbol]`.
void GraphStack::descend(StackId node, RuleId rule, std::size_t symbols_left,
                         std::size_t first_symbol) {
    if (symbols_left == 0) return finish_reduction(node, rule, first_symbol);
    for (EdgeId edge = newest_down(node); edge != no_edge; edge = edges_[edge].older_down) {
        // A newer edge finds this path when it is the pivot. The edges of the base are made on
        // demand, so they count as older than all others.
        if (edge > pivot_ && !nodes_[node].is_base()) continue;
        budget_.spend(1);
        symbols_[first_symbol - 1] = edges_[edge].symbol;
        descend(edges_[edge].lower, rule, symbols_left - 1, first_symbol - 1);
    }
}

// Pushes the rule's left-hand side on `lower`. If that edge is there already, its symbol has just
// been derived in a second way.
void GraphStack::finish_reduction(StackId lower, RuleId rule_id, std::size_t first_symbol) {
    const Rule& rule = grammar_.rules[rule_id];
    const std::span<const ForestId> children(symbols_.data() + first_symbol, rule.rhs.size());
    if (rule.fails()) {
        if (!failure_) failure_ = {rule_id, {children.begin(), children.end()}};
        return;
    }
    const StackId upper = node_for(tables_.go_to(nodes_[lower].state, rule.lhs), tops_);
    const EdgeId older_up = newest_up(lower);
    for (EdgeId edge = older_up; edge != no_edge; edge = edges_[edge].older_up) {
        if (edges_[edge].upper != upper) continue;
        if (forest_ != nullptr) forest_->pack(edges_[edge].symbol, rule_id, children);
        return;
    }
    const EdgeId edge = add_edge(
        upper, lower, forest_ != nullptr ? forest_->add_derivation(rule_id, children) : ForestId());
    edges_[edge].older_up = older_up;
    nodes_[lower].newest_up = edge;
    edge_queue_.push_back(edge);
}

bool GraphStack::is_dead_end(StackId node) const {
    return tables_.move(nodes_[node].state, lookahead_).kind() == Move::Kind::error;
}

std::vector<StackId> GraphStack::dead_ends() const {
    std::vector<StackId> found;
    for (const StackId node : tops_) {
        if (is_dead_end(node)) found.push_back(node);
    }
    return found;
}

// --- Nodes and edges

void GraphStack::start_round(std::uint32_t level) {
    ++round_;
    level_ = level;
    first_new_edge_ = EdgeId(edges_.size());
}

// Returns this round's node for `state`. If that has to be made, it is added to `new_nodes`.
inline StackId GraphStack::node_for(StateId state, std::vector<StackId>& new_nodes) {
    NodeOfState& known = node_of_state_[state];
    if (known.round != round_) {
        known = {round_, nodes_.add({state, level_})};
        new_nodes.push_back(known.node);
    }
    return known.node;
}

inline GraphStack::EdgeId GraphStack::add_edge(StackId upper, StackId lower, ForestId symbol) {
    const EdgeId edge = edges_.add({upper, lower, symbol, nodes_[upper].newest_down});
    nodes_[upper].newest_down = edge;
    return edge;
}

// Returns the node's newest edge down. Nodes for the LR parser's stack are made here, on demand.
GraphStack::EdgeId GraphStack::newest_down(StackId node) {
    if (const std::uint32_t depth = nodes_[node].base_depth; node == lowest_base_ && depth != 0) {
        lowest_base_ = nodes_.add({.state = base_state_(depth - 1), .base_depth = depth - 1});
        add_edge(node, lowest_base_,
                 forest_ != nullptr ? forest_->add_stack_symbol(depth) : ForestId());
    }
    return nodes_[node].newest_down;
}

// Nothing clears `Node::newest_up` when a round ends or is undone. It is current only if it names
// an edge of this round that does lead to the node.
GraphStack::EdgeId GraphStack::newest_up(StackId node) const {
    const EdgeId edge = nodes_[node].newest_up;
    const bool is_current =
        edge >= first_new_edge_ && edges_.has(edge) && edges_[edge].lower == node;
    return is_current ? edge : no_edge;
}

// --- Looking ahead

GraphStack::Trial GraphStack::try_terminal(Lookahead next) {
    Forest* const forest = std::exchange(forest_, nullptr);
    const StepBudget budget = std::exchange(budget_, StepBudget());
    const std::size_t node_count = nodes_.size();
    const std::size_t edge_count = edges_.size();
    const StackId lowest_base = lowest_base_;

    Trial trial{.can_take = reduce(next), .has_dead_end = false, .lowest_level = level_};
    for (const StackId node : tops_) trial.has_dead_end = trial.has_dead_end || is_dead_end(node);
    for (const EdgeId edge : edge_queue_) {
        trial.lowest_level = std::min(trial.lowest_level, nodes_[edges_[edge].lower].level);
    }

    nodes_.resize(node_count);
    edges_.resize(edge_count);
    lowest_base_ = lowest_base;
    nodes_[lowest_base_].newest_down = no_edge;
    forest_ = forest;
    budget_ = budget;
    return trial;
}

// One head can stand for both a stack that takes the terminal and one that refuses it, as (5) does
// for 'z' in the example in the header. Such a head is split, and each part is tried alone.
std::vector<StackId> GraphStack::stacks_that_refuse(Lookahead next) {
    // A head can stand for exponentially many stacks. Past this many parts, a head that is still in
    // doubt counts as refusing too, so that no stack is left out.
    constexpr std::size_t max_parts = 64;

    const std::vector<StackId> all_heads = heads_;
    std::vector<StackId> to_try = heads_;
    std::vector<StackId> refusing;
    for (std::size_t i = 0; i < to_try.size(); ++i) {
        const StackId head = to_try[i];
        heads_.assign(1, head);
        const Trial trial = try_terminal(next);
        if (!trial.can_take) {
            refusing.push_back(head);
        } else if (trial.has_dead_end) {
            const std::vector<StackId> parts = split_at_merge(head, trial.lowest_level);
            if (!parts.empty() && to_try.size() + parts.size() > all_heads.size() + max_parts) {
                refusing.push_back(head);
            } else {
                to_try.insert(to_try.end(), parts.begin(), parts.end());
            }
        }
    }
    heads_ = all_heads;
    return refusing;
}

// Finds the first node under `head` that has several edges. For each of those edges, returns a copy
// of the head that leads to that edge alone. Returns none if there is no such node at or above
// `lowest_level`.
std::vector<StackId> GraphStack::split_at_merge(StackId head, std::uint32_t lowest_level) {
    std::vector<EdgeId> chain;  // from the head down
    StackId merge = head;
    for (;; merge = edges_[chain.back()].lower) {
        const Node& node = nodes_[merge];
        if (node.is_base() || node.level < lowest_level) return {};
        if (edges_[node.newest_down].older_down != no_edge) break;
        chain.push_back(node.newest_down);
    }
    const auto copy_onto = [&](StackId lower, EdgeId edge) {
        const Node& original = nodes_[edges_[edge].upper];
        const StackId copy = nodes_.add({original.state, original.level});
        add_edge(copy, lower, edges_[edge].symbol);
        return copy;
    };
    std::vector<StackId> parts;
    for (EdgeId edge = nodes_[merge].newest_down; edge != no_edge; edge = edges_[edge].older_down) {
        StackId top = copy_onto(edges_[edge].lower, edge);
        for (std::size_t i = chain.size(); i-- > 0;) top = copy_onto(top, chain[i]);
        parts.push_back(top);
    }
    return parts;
}

// --- Recovery

// Searches down from all the stacks at once, always going on from a node of the highest level.
GraphStack::Popped GraphStack::pop_to_error_shift(std::span<const StackId> stacks) {
    std::map<StackId, EdgeId> reached_by;
    std::priority_queue<std::pair<std::uint32_t, StackId>> queue;
    const auto reach = [&](StackId node, EdgeId edge) {
        if (reached_by.emplace(node, edge).second) queue.emplace(nodes_[node].level, node);
    };
    for (const StackId node : stacks) reach(node, no_edge);

    shifts_.clear();
    std::optional<StackId> highest_base;
    while (!queue.empty() && (shifts_.empty() || queue.top().first == level_)) {
        const StackId id = queue.top().second;
        queue.pop();
        const Node& node = nodes_[id];
        // The first node is the top of the base. Below it, the caller must pop the LR parser's
        // stack itself.
        const bool is_inside_base = node.is_base() && id != StackId(0);
        const auto target = tables_.shift_target(node.state, error_terminal);
        if (target && !is_inside_base) {
            shifts_.push_back({id, *target});
            level_ = node.level;
        } else if (!node.is_base()) {
            for (EdgeId edge = node.newest_down; edge != no_edge; edge = edges_[edge].older_down) {
                reach(edges_[edge].lower, edge);
            }
        } else if (!highest_base || node.base_depth > nodes_[*highest_base].base_depth) {
            highest_base = id;
        }
    }

    Popped popped;
    const StackId last = shifts_.empty() ? highest_base.value() : shifts_.front().from;
    if (shifts_.empty()) popped.base_depth = nodes_[last].base_depth;
    for (EdgeId edge = reached_by[last]; edge != no_edge; edge = reached_by[edges_[edge].upper]) {
        popped.symbols.push_back(edges_[edge].symbol);
    }
    return popped;
}

// --- The stacks

// Remembers the answer in each node that it passes, so that asking at every token takes linear
// time.
bool GraphStack::is_single() {
    if (heads_.size() != 1) return false;
    const auto under = [&](StackId id) { return edges_[nodes_[id].newest_down].lower; };
    StackId last = heads_[0];
    while (nodes_[last].stacks == StackCount::unknown) {
        Node& node = nodes_[last];
        if (node.is_base()) {
            node.stacks = StackCount::one;
        } else if (edges_[node.newest_down].older_down != no_edge) {
            node.stacks = StackCount::several;
        } else {
            last = under(last);
        }
    }
    for (StackId id = heads_[0]; id != last; id = under(id))
        nodes_[id].stacks = nodes_[last].stacks;
    return nodes_[last].stacks == StackCount::one;
}

// Each path goes down by oldest edges, which always lead to older nodes. Another edge that leads to
// an older node starts another path. So no path goes round a cycle.
std::span<const GraphStack::Path> GraphStack::paths(StackId top, std::size_t max_count) {
    paths_.resize(1);
    paths_[0].symbols.clear();
    paths_[0].states.clear();
    path_ends_.assign(1, top);
    const auto follow = [&](std::size_t path, const Edge& edge) {
        paths_[path].symbols.push_back(edge.symbol);
        paths_[path].states.push_back(nodes_[edge.upper].state);
        path_ends_[path] = edge.lower;
    };
    for (std::size_t path = 0; path < paths_.size(); ++path) {
        while (!nodes_[path_ends_[path]].is_base()) {
            const Edge* edge = &edges_[nodes_[path_ends_[path]].newest_down];
            for (; edge->older_down != no_edge; edge = &edges_[edge->older_down]) {
                const bool leads_down = edge->lower < edge->upper || nodes_[edge->lower].is_base();
                if (!leads_down || paths_.size() >= max_count) continue;
                paths_.push_back(Path(paths_[path]));
                path_ends_.emplace_back();
                follow(paths_.size() - 1, *edge);
            }
            follow(path, *edge);
        }
        paths_[path].base_top = nodes_[path_ends_[path]].base_depth;
        std::ranges::reverse(paths_[path].symbols);
        std::ranges::reverse(paths_[path].states);
    }
    return paths_;
}

// --- Memory

// Marks and compacts. Nodes and edges stay in order, since `reduce` compares their ages.
void GraphStack::collect_garbage(std::span<StackId* const> other_heads) {
    std::vector<bool> is_live(nodes_.size());
    std::vector<StackId> to_mark = heads_;
    to_mark.emplace_back(0);  // the top of the base keeps its id
    for (const StackId* head : other_heads) to_mark.push_back(*head);
    while (!to_mark.empty()) {
        const StackId id = to_mark.back();
        to_mark.pop_back();
        if (is_live[id.index]) continue;
        is_live[id.index] = true;
        for (EdgeId edge = nodes_[id].newest_down; edge != no_edge;
             edge = edges_[edge].older_down) {
            to_mark.push_back(edges_[edge].lower);
        }
    }

    IdVector<StackId, StackId> new_id(nodes_.size());
    std::size_t node_count = 0;
    for (const StackId id : nodes_.ids()) {
        if (!is_live[id.index]) continue;
        new_id[id] = StackId(node_count++);
        nodes_[new_id[id]] = {nodes_[id].state, nodes_[id].level, nodes_[id].base_depth};
    }
    nodes_.resize(node_count);

    std::size_t edge_count = 0;
    for (const EdgeId id : edges_.ids()) {
        const Edge edge = edges_[id];
        if (!is_live[edge.upper.index]) continue;
        const EdgeId moved(edge_count++);
        const StackId upper = new_id[edge.upper];
        edges_[moved] = {upper, new_id[edge.lower], edge.symbol,
                         std::exchange(nodes_[upper].newest_down, moved)};
    }
    edges_.resize(edge_count);

    lowest_base_ = new_id[lowest_base_];
    for (StackId& head : heads_) head = new_id[head];
    for (StackId* head : other_heads) *head = new_id[*head];
    collect_at_ = 2 * edge_count + min_edges_to_collect;
}

}  // namespace plyx::detail
