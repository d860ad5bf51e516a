// GLR. At a conflict it forks the driver's stack into a graph, and as soon as that holds just one
// stack again, it joins the two and lets the driver go on.
#pragma once

#include <memory>
#include <optional>

#include "parse/driver.hpp"
#include "parse/strategy.hpp"
#include "tree/tree_builder.hpp"

namespace plyx::detail {

class Forks final : public Strategy {
public:
    // `tree_program` builds trees in `tree`. If it is not the driver's own, that runs actions.
    Forks(Strategy& inner, Driver& driver, const Program& tree_program, TreeBuilder& tree);
    ~Forks() override;

    Stop advance() override;
    bool can_take(TerminalId terminal) override;
    bool keep_one_stack() override;

private:
    struct Graph;

    std::optional<Stop> advance_to_fork();
    void mirror_stack();
    void fork();
    std::optional<Stop> take_token();
    std::optional<Stop> join(std::uint32_t top, bool follows_error = false);
    std::optional<Stop> run_actions(bool follows_error);

    Strategy& inner_;
    Driver& driver_;
    TreeBuilder& tree_;
    // `choose` looks at trees. So beside a driver of actions, this one makes the same moves.
    std::unique_ptr<Driver> mirror_;
    bool is_mirror_stale_ = false;
    Driver* tree_driver_;           // null if there is none
    std::unique_ptr<Graph> graph_;  // made at the first fork
    bool is_forked_ = false;
};

}  // namespace plyx::detail
