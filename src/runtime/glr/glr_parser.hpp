// Generalized LR parsing (Tomita 1985): parses with a grammar whose LR tables have conflicts, by
// following every move of a conflict until the input has ruled out all but one.
//
// Most text needs no such thing, so the ordinary LR parser, the driver, runs until it meets a
// conflict. There the parse forks, and goes on with several stacks. As soon as only one is left,
// the fork closes: that stack is put on the driver's, and the driver goes on. With
//
//     statement : type NAME ';' | value '=' NAME ';'     type : NAME     value : NAME '*' NAME
//     type : type '*'
//
// the text `a * b = c;` forks at the `*`, which can be shifted as part of a value, or follow the
// reduction of `a` to a type. The `=` kills the stack with the type, and the fork closes. Elkhound
// (McPeak and Necula 2004) switches between LR and GLR in the same way.
//
// During a fork, the stacks are a GraphStack, and what they have parsed is a Forest. When it
// closes, ForestToTree makes nodes of a tree from that, or DeferredActions runs the user's actions
// on it. An ambiguity also ends in one stack, since its readings are reduced to the same symbol.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/forest/graph_stack.hpp"
#include "runtime/parser/driver.hpp"
#include "runtime/parser/strategy.hpp"
#include "runtime/tree/tree_builder.hpp"

namespace plyx::detail {

class GlrParser final : public Strategy {
public:
    // A Program is the tables with an action for each rule. Those of `tree_program` build `tree`.
    // The driver either has that program too, or one with the user's actions.
    GlrParser(Strategy& inner, Driver& driver, const Program& tree_program, TreeBuilder& tree);
    ~GlrParser() override;

    Stop advance() override;
    bool can_take(TerminalId terminal, std::size_t offset) override;
    Simulator::Stack stacks() override;
    Span last_token() const override;
    bool keep_one_stack() override;
    bool shift_error_in_fork(Span& lost) override;

private:
    struct Fork;

    Stop advance_to_stop();
    Stop advance_with_tree_driver();
    void update_tree_driver();

    void open_fork();
    std::optional<Stop> advance_in_fork();
    bool is_within_memory_limit();
    std::optional<Stop> close_fork(StackId top);
    void leave_fork();
    void report_step_limit();
    void report_failing_rule();

    Strategy& inner_;
    Driver& driver_;
    TreeBuilder& tree_;
    const bool runs_user_actions_;
    // `Options::choose` picks among ambiguous readings by looking at their trees. So where the
    // driver runs the user's actions, this second one makes the same moves, and builds a tree.
    std::unique_ptr<Driver> tree_driver_;
    bool is_tree_driver_behind_ = false;

    std::unique_ptr<Fork> fork_;  // made at the first conflict, and used again for each later one
    bool is_forked_ = false;
};

}  // namespace plyx::detail
