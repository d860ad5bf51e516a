// Empty rules make edges, and even cycles, between the nodes of one level, so a new edge can open
// paths from nodes that have been reduced already (Nozohoor-Farshi 1991). Here each path is found
// once, from its newest edge: up through the older empty edges, then down. That needs no
// right-nulled tables, and no search for duplicate derivations.
#include "forest/graph_stack.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

std::uint64_t mix_bits(std::uint64_t below, std::uint64_t value) {
    const std::uint64_t product = (below + value + 1) * 0x9e3779b97f4a7c15;
    return (product ^ product >> 29) * 0xbf58476d1ce4e5b9;
}

}  // namespace

GraphStack::GraphStack(const Grammar& grammar, const ParserTables& tables, StepBudget& budget,
                       BaseState base_state, Forest* forest)
    : grammar_(grammar),
      tables_(tables),
      budget_(budget),
      base_state_(std::move(base_state)),
      forest_(forest),
      uses_(tables.state_count()) {
    for (const Rule& rule : grammar.rules) longest_rule_ = std::max(longest_rule_, rule.rhs.size());
    symbols_.resize(2 * longest_rule_ + 1);
}

void GraphStack::reset(std::size_t top) {
    nodes_.clear();
    edges_.clear();
    lowest_base_ = nodes_.add({base_state_(top), static_cast<std::uint32_t>(top)});
    heads_.assign(1, lowest_base_);
    const StateId initial = base_state_(0);
    accepting_state_ = tables_.go_to(initial, grammar_.starts[initial.index]);
}

bool GraphStack::reduce(TerminalId terminal) {
    ++round_;
    lookahead_ = terminal;
    level_ = heads_;
    waiting_edges_.clear();
    shifts_.clear();
    accepting_.reset();
    for (const StackId head : heads_) {
        for (auto edge = newest_down(head); edge != none; edge = edges_[edge].older_down) {
            waiting_edges_.push_back(edge);
        }
    }
    for (std::size_t node = 0, edge = 0; node < level_.size() || edge < waiting_edges_.size();) {
        if (node < level_.size()) {
            start_node(level_[node++]);
        } else {
            edge_ = waiting_edges_[edge++];
            symbols_[longest_rule_] = edges_[edge_].symbol;
            climb(edges_[edge_].upper, 1);
        }
    }
    return !shifts_.empty();
}

void GraphStack::shift(ForestId token) {
    ++round_;
    heads_.clear();
    for (const auto [from, to] : shifts_) add_edge(node_for(to, heads_), from, token);
}

template <class Visit>
void GraphStack::for_each_reduction(StackId node, Visit visit) {
    const Move move = tables_.action(nodes_[node].state, lookahead_);
    if (move.kind() == Move::Kind::reduce) visit(move.rule());
    if (move.kind() != Move::Kind::fork) return;
    for (const RuleId rule : tables_.conflicts[move.index()].reductions) visit(rule);
}

// Makes the moves that use no edge.
void GraphStack::start_node(StackId node) {
    const StateId state = nodes_[node].state;
    if (const auto target = tables_.shift_target(state, lookahead_)) {
        shifts_.push_back({node, *target});
        if (state == accepting_state_ && lookahead_ == end_terminal) accepting_ = node;
    }
    for_each_reduction(node, [&](RuleId rule) {
        if (grammar_.rules[rule].rhs.empty()) finish_reduction(node, rule, 0);
    });
}

// The path in hand has `height` edges, from `top` down to and with `edge_`.
void GraphStack::climb(StackId top, std::size_t height) {
    budget_.spend(1);
    for_each_reduction(top, [&](RuleId rule) {
        const std::size_t length = grammar_.rules[rule].rhs.size();
        if (length >= height) descend(edges_[edge_].lower, rule, length - height, longest_rule_);
    });
    if (height >= longest_rule_) return;
    for (auto edge = newest_up(top); edge != none; edge = edges_[edge].older_up) {
        if (edge >= edge_) continue;
        symbols_[longest_rule_ + height] = edges_[edge].symbol;
        climb(edges_[edge].upper, height + 1);
    }
}

// The path in hand ends at `node`, and its symbols start at `position`.
void GraphStack::descend(StackId node, RuleId rule, std::size_t left, std::size_t position) {
    if (left == 0) return finish_reduction(node, rule, position);
    // An edge of the base counts as old, whenever it was made.
    const bool is_base = nodes_[node].base_index != none;
    for (auto edge = newest_down(node); edge != none; edge = edges_[edge].older_down) {
        if (edge > edge_ && !is_base) continue;
        budget_.spend(1);
        symbols_[position - 1] = edges_[edge].symbol;
        descend(edges_[edge].lower, rule, left - 1, position - 1);
    }
}

void GraphStack::finish_reduction(StackId lower, RuleId rule_id, std::size_t position) {
    const Rule& rule = grammar_.rules[rule_id];
    const StackId upper = node_for(tables_.go_to(nodes_[lower].state, rule.lhs), level_);
    std::uint32_t edge = newest_up(lower);
    while (edge != none && edges_[edge].upper != upper) edge = edges_[edge].older_up;
    if (edge == none) {
        edge = add_edge(upper, lower, forest_ != nullptr ? forest_->add_reduced() : ForestId());
        edges_[edge].older_up = newest_up(lower);
        nodes_[lower].newest_up = edge;
        nodes_[lower].round = round_;
        waiting_edges_.push_back(edge);
    }
    if (forest_ == nullptr) return;
    forest_->pack(edges_[edge].symbol, rule_id, {symbols_.data() + position, rule.rhs.size()});
}

StackId GraphStack::node_for(StateId state, std::vector<StackId>& made) {
    StateUse& use = uses_[state];
    if (use.round != round_) {
        use = {round_, nodes_.add({state})};
        made.push_back(use.node);
    }
    return use.node;
}

std::uint32_t GraphStack::add_edge(StackId upper, StackId lower, ForestId symbol) {
    const auto edge = static_cast<std::uint32_t>(edges_.size());
    edges_.push_back({upper, lower, symbol, std::exchange(nodes_[upper].newest_down, edge)});
    return edge;
}

std::uint32_t GraphStack::newest_down(StackId node) {
    if (const std::uint32_t index = nodes_[node].base_index; node == lowest_base_ && index != 0) {
        lowest_base_ = nodes_.add({base_state_(index - 1), index - 1});
        add_edge(node, lowest_base_, forest_ != nullptr ? forest_->add_slot(index) : ForestId());
    }
    return nodes_[node].newest_down;
}

std::uint32_t GraphStack::newest_up(StackId node) const {
    return nodes_[node].round == round_ ? nodes_[node].newest_up : none;
}

bool GraphStack::can_take(TerminalId terminal) {
    Forest* const forest = std::exchange(forest_, nullptr);
    const StepBudget before = std::exchange(budget_, StepBudget());
    const Mark start = mark();
    const bool takes = reduce(terminal);
    roll_back(start);
    forest_ = forest;
    budget_ = before;
    return takes;
}

void GraphStack::roll_back(const Mark& mark) {
    nodes_.resize(mark.nodes);
    edges_.resize(mark.edges);
    lowest_base_ = mark.lowest_base;
    nodes_[lowest_base_].newest_down = none;
}

// A node of the base, or one with several edges, is like no other.
std::uint64_t GraphStack::fingerprint(StackId top) {
    trail_.clear();
    StackId id = top;
    while (nodes_[id].fingerprint == 0) {
        Node& node = nodes_[id];
        if (node.base_index != none) {
            node.fingerprint = mix_bits(0, node.base_index) | linear_bit;
        } else if (edges_[node.newest_down].older_down != none) {
            node.fingerprint = (mix_bits(1ULL << 32, id.index) | 2) & ~linear_bit;
        } else {
            trail_.push_back(std::exchange(id, edges_[node.newest_down].lower));
        }
    }
    std::uint64_t below = nodes_[id].fingerprint;
    for (; !trail_.empty(); trail_.pop_back()) {
        Node& node = nodes_[trail_.back()];
        below = mix_bits(below, node.state.index) << 2 | 2 | (below & linear_bit);
        node.fingerprint = below;
    }
    return below;
}

// A node's oldest edge leads to an older node, so this is no cycle.
void GraphStack::find_path(StackId top, Path& path) const {
    path.entries.clear();
    while (nodes_[top].base_index == none) {
        const Edge* edge = &edges_[nodes_[top].newest_down];
        while (edge->older_down != none) edge = &edges_[edge->older_down];
        path.entries.push_back({nodes_[top].state, edge->symbol});
        top = edge->lower;
    }
    path.base_top = nodes_[top].base_index;
    std::ranges::reverse(path.entries);
}

}  // namespace plyx::detail
