// Tomita's graph-structured stack: all the LR stacks that an input allows, with common parts
// shared.
//
// It stands on a plain stack, the base, whose nodes it makes only when a reduction reaches them.
// Taking a token changes no node that was there before, so any earlier set of heads stays valid.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "forest/forest.hpp"
#include "forest/step_budget.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

using StackId = Id<struct StackTag>;

class GraphStack {
public:
    using BaseState = std::function<StateId(std::size_t index)>;

    // With no forest, it only recognizes.
    GraphStack(const Grammar& grammar, const ParserTables& tables, StepBudget& budget,
               BaseState base_state, Forest* forest = nullptr);

    // Starts again with the one stack that ends at `base_state(top)`.
    void reset(std::size_t top);

    // Makes every reduction for `terminal`. False if no stack can shift it then.
    bool reduce(TerminalId terminal);
    // After `reduce`: the stacks that can, shift it. They become the heads.
    void shift(ForestId token = {});
    // After `reduce`: the stack that has accepted the input.
    std::optional<StackId> accepting() const { return accepting_; }
    // After `reduce`: whether a state that was on top of some stack meanwhile passes `test`.
    bool has_passed(const std::function<bool(StateId)>& test) const {
        return std::ranges::any_of(level_, [&](StackId node) { return test(nodes_[node].state); });
    }
    // Whether some stack could take it. This changes nothing, and spends no steps.
    bool can_take(TerminalId terminal);

    std::span<const StackId> heads() const { return heads_; }
    void set_heads(std::span<const StackId> heads) { heads_.assign(heads.begin(), heads.end()); }
    // Whether the heads stand for just one stack.
    bool is_single() { return heads_.size() == 1 && (fingerprint(heads_[0]) & linear_bit) != 0; }
    // Equal for two plain stacks of the same states.
    std::uint64_t fingerprint(StackId top);

    // One of the stacks that end at a node: a part of the base, and what lies on it.
    struct Path {
        struct Entry {
            StateId state;
            ForestId symbol;
        };
        std::size_t base_top = 0;
        std::vector<Entry> entries;
    };
    void find_path(StackId top, Path& path) const;

    // For dropping all that was made since.
    struct Mark {
        std::size_t nodes;
        std::size_t edges;
        StackId lowest_base;
    };
    Mark mark() const { return {nodes_.size(), edges_.size(), lowest_base_}; }
    void roll_back(const Mark& mark);

private:
    static constexpr std::uint32_t none = Forest::none;
    static constexpr std::uint64_t linear_bit = 1;

    struct Node {
        StateId state;
        std::uint32_t base_index = none;
        std::uint32_t newest_down = none;
        std::uint32_t newest_up = none;  // among the edges made in `round`
        std::uint64_t round = 0;
        std::uint64_t fingerprint = 0;  // 0 until it is asked for
    };
    struct Edge {
        StackId upper;
        StackId lower;
        ForestId symbol;
        std::uint32_t older_down;
        std::uint32_t older_up = none;
    };
    struct StateUse {
        std::uint64_t round = 0;
        StackId node;
    };
    struct Shift {
        StackId from;
        StateId to;
    };

    template <class Visit>
    void for_each_reduction(StackId node, Visit visit);
    void start_node(StackId node);
    void climb(StackId top, std::size_t height);
    void descend(StackId node, RuleId rule, std::size_t left, std::size_t position);
    void finish_reduction(StackId lower, RuleId rule, std::size_t position);

    StackId node_for(StateId state, std::vector<StackId>& made);
    std::uint32_t add_edge(StackId upper, StackId lower, ForestId symbol);
    std::uint32_t newest_down(StackId node);
    std::uint32_t newest_up(StackId node) const;

    const Grammar& grammar_;
    const ParserTables& tables_;
    StepBudget& budget_;
    BaseState base_state_;
    Forest* forest_;
    std::size_t longest_rule_ = 0;

    IdVector<StackId, Node> nodes_;
    std::vector<Edge> edges_;
    std::vector<StackId> heads_;
    StackId lowest_base_;
    StateId accepting_state_;
    std::vector<StackId> trail_;

    // Of the round in hand, which is one call of `reduce` or `shift`.
    std::uint64_t round_ = 0;
    TerminalId lookahead_;
    IdVector<StateId, StateUse> uses_;
    std::vector<StackId> level_;
    std::vector<std::uint32_t> waiting_edges_;
    std::uint32_t edge_ = 0;         // the newest that a path may use
    std::vector<ForestId> symbols_;  // of a path, with that of `edge_` in the middle
    std::vector<Shift> shifts_;
    std::optional<StackId> accepting_;
};

}  // namespace plyx::detail
