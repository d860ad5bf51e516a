// GLR. At a conflict it forks the driver's stack into a graph, and as soon as that holds just one
// stack again, it joins the two and lets the driver go on.
#pragma once

#include <memory>

#include "parse/driver.hpp"
#include "parse/strategy.hpp"
#include "tree/tree_builder.hpp"

namespace plyx::detail {

class Forks final : public Strategy {
public:
    Forks(Strategy& inner, Driver& driver, TreeBuilder& tree);
    ~Forks() override;

    Stop advance() override;
    bool can_take(TerminalId terminal) override;
    bool keep_one_stack() override;

private:
    struct Graph;

    void fork();
    std::optional<Stop> take_token();
    void join(std::uint32_t top);

    Strategy& inner_;
    Driver& driver_;
    TreeBuilder& tree_;
    std::unique_ptr<Graph> graph_;  // made at the first fork
    bool is_forked_ = false;
};

}  // namespace plyx::detail
