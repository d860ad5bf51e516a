// The graph-structured stack of a GLR parser (Tomita 1985): all the LR stacks that an input allows.
//
// Where the tables have a conflict, a GLR parser makes every move, each on a stack of its own. That
// can give exponentially many stacks, so they are kept as one graph. A node holds an LR state, and
// an edge leads down to the node under it and holds the symbol between the two. Each path down from
// a top node, or head, is one stack. Stacks share their common bottom, and those that reach the
// same state at the same token share that node too. Take this grammar, on `x 1 z`:
//
//     s : a n 'y' | b n 'z'     a : 'x'     b : 'x'     n : '1'
//
// With '1' as the lookahead, 'x' is reduced both to `a` and to `b`, and both stacks shift '1' into
// the same state:
//
//            .--a-- (2) <--'1'--.
//     (0) <--:                  (5)
//            '--b-- (3) <--'1'--'
//
// With 'z' as the lookahead, `n : '1'` is reduced once along each edge under (5). Only the stack
// with `b` can then shift 'z', so the other one dies.
//
// Empty rules make this harder. They add edges, and even cycles, among the nodes of one token, so a
// new edge can open new paths from nodes whose reductions have been made already. Nozohoor-Farshi
// ("GLR parsing for ε-grammars", 1991) mends that by searching again from all such nodes. We find
// each path just once, starting from its newest edge: first up from there through older edges, and
// then down. So no derivation is found twice, and ordinary LR tables will do, where Scott and
// Johnstone's RNGLR needs special ones.
//
// The graph stands on the plain stack of an LR parser, called the base. A state of the base gets a
// node only when a reduction reaches it, so starting a graph costs the same at any depth. Reading a
// token changes no older node, so a caller can set some heads aside and go on with them later.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "model/tables/parser_tables.hpp"
#include "runtime/forest/forest.hpp"
#include "runtime/forest/step_budget.hpp"

namespace plyx::detail {

// A node of the graph. It stands for all the stacks that have it on top.
using StackId = Id<struct StackTag>;

class GraphStack {
public:
    // Gives the state of the base that has `depth` symbols under it.
    using BaseState = std::function<StateId(std::size_t depth)>;

    // The symbols on the edges are nodes of `forest`.
    GraphStack(const Grammar& grammar, const ParserTables& tables, StepBudget& budget,
               BaseState base_state, Forest& forest);

    // Starts again with one stack: the lowest `depth` symbols of the base.
    void reset(std::size_t depth);

    // --- Reading a token: first `reduce`, and then `shift`

    // Makes every reduction for this lookahead. False if no stack can then shift it.
    bool reduce(Lookahead next);
    // The stacks that can shift the lookahead do so, and become the heads.
    void shift(ForestId token);

    // The next three functions describe the last call of `reduce`. This one returns the stack that
    // has accepted the input, if one has.
    std::optional<StackId> accepting() const { return accepting_; }
    // The stacks that were left with no move.
    std::vector<StackId> dead_ends() const;
    // The first reduction by a rule that ends in `-> fail`. A stack dies at such a reduction.
    struct Failure {
        RuleId rule;
        std::vector<ForestId> symbols;
    };
    const std::optional<Failure>& failure() const { return failure_; }

    // --- Looking ahead, which changes no stack and spends no steps

    // Whether some stack could shift the terminal, after its reductions.
    bool can_take(Lookahead next) { return try_terminal(next).can_take; }
    // Returns heads for the stacks that could not shift the terminal.
    std::vector<StackId> stacks_that_refuse(Lookahead next);

    // --- Recovery by `error` rules

    struct Popped {
        std::vector<ForestId> symbols;  // from one of the stacks, bottom first
        // Set if no state of the graph can shift `error`: the depth from which to pop the base.
        std::optional<std::size_t> base_depth;
    };
    // Pops these stacks until their states can shift `error`, and keeps those that lose the fewest
    // tokens. Unless that reaches the base, `shift` must follow.
    Popped pop_to_error_shift(std::span<const StackId> stacks);

    // --- The stacks

    std::span<const StackId> heads() const { return heads_; }
    void set_heads(std::span<const StackId> heads) { heads_.assign(heads.begin(), heads.end()); }
    // Whether there is just one stack.
    bool is_single();

    // One stack: the lowest `base_top` symbols of the base, and the symbols on top of them.
    struct Path {
        std::size_t base_top = 0;
        std::vector<ForestId> symbols;
        std::vector<StateId> states;  // the one after each symbol
    };
    // Lists the stacks under `top`, but no more than `max_count`. The result is valid until the
    // next call.
    std::span<const Path> paths(StackId top, std::size_t max_count);

    // --- Memory

    // Whether the graph has grown enough since the last collection to pay for another.
    bool is_worth_collecting() const { return edges_.size() >= collect_at_; }
    // Frees what lies under neither the heads nor `other_heads`, and renumbers both. All other ids
    // become invalid.
    void collect_garbage(std::span<StackId* const> other_heads);
    std::size_t bytes() const {
        return nodes_.size() * sizeof(Node) + edges_.size() * sizeof(Edge);
    }

private:
    using EdgeId = Id<struct EdgeTag>;

    static constexpr std::uint32_t not_in_base = ~std::uint32_t{0};
    static constexpr EdgeId no_edge{~std::uint32_t{0}};
    static constexpr std::size_t min_edges_to_collect = 4096;

    enum class StackCount : std::uint8_t { unknown, one, several };

    // The edges down from a node form a linked list, newest first. So do the edges up from it that
    // the current call of `reduce` has made.
    struct Node {
        StateId state;
        std::uint32_t level = 0;  // the number of tokens shifted since `reset`
        std::uint32_t base_depth = not_in_base;
        EdgeId newest_down = no_edge;
        EdgeId newest_up = no_edge;  // may be left from an earlier call: see `newest_up()`
        StackCount stacks = StackCount::unknown;  // found by `is_single`
        Move move = {};  // on the lookahead of the last round that had it on top

        bool is_base() const { return base_depth != not_in_base; }
    };
    struct Edge {
        StackId upper;
        StackId lower;
        ForestId symbol;
        EdgeId older_down;
        EdgeId older_up = no_edge;
    };
    struct Shift {
        StackId from;
        StateId to;
    };
    struct NodeOfState {
        std::uint64_t round = 0;  // `node` is valid only in this round
        StackId node;
    };
    struct Trial {
        bool can_take;
        bool has_dead_end;
        std::uint32_t lowest_level;  // to which a reduction popped
    };

    template <class Visit>
    void for_each_reduction(StackId node, Visit visit);
    void make_moves_without_edges(StackId node);
    void climb(StackId top, std::size_t height);
    void descend(StackId node, RuleId rule, std::size_t symbols_left, std::size_t first_symbol);
    void finish_reduction(StackId lower, RuleId rule, std::size_t first_symbol);

    Trial try_terminal(Lookahead next);
    bool is_dead_end(StackId node) const;
    std::vector<StackId> split_at_merge(StackId head, std::uint32_t lowest_level);

    void start_round(std::uint32_t level);
    StackId node_for(StateId state, std::vector<StackId>& new_nodes);
    EdgeId add_edge(StackId upper, StackId lower, ForestId symbol);
    EdgeId newest_down(StackId node);
    EdgeId newest_up(StackId node) const;

    const Grammar& grammar_;
    const ParserTables& tables_;
    StepBudget& budget_;
    BaseState base_state_;
    Forest* forest_;  // null while looking ahead
    std::size_t longest_rule_ = 0;

    IdVector<StackId, Node> nodes_;
    IdVector<EdgeId, Edge> edges_;  // oldest first
    std::vector<StackId> heads_;
    StackId lowest_base_;  // the deepest state of the base that has a node
    StateId accepting_state_;
    std::size_t collect_at_ = min_edges_to_collect;

    // The state of `paths`. It runs whenever a fork closes, so it keeps its memory.
    std::vector<Path> paths_;
    std::vector<StackId> path_ends_;  // how far down each path has come

    // A round is one call of `reduce` or `shift`. It makes at most one node for each state.
    std::uint64_t round_ = 0;
    std::uint32_t level_ = 0;
    EdgeId first_new_edge_;
    IdVector<StateId, NodeOfState> node_of_state_;

    // The state of `reduce`.
    Lookahead lookahead_;
    std::vector<StackId> tops_;       // the heads, and the nodes that reductions have made
    std::vector<EdgeId> edge_queue_;  // the edges down from `tops_`
    EdgeId pivot_;                    // the newest edge of the paths that are being followed
    std::vector<ForestId> symbols_;   // the current path, with the pivot's at `longest_rule_`
    std::vector<Shift> shifts_;
    std::optional<StackId> accepting_;
    std::optional<Failure> failure_;
};

}  // namespace plyx::detail
