// Which terminals the parser would take next, found by running its tables on states alone.
#pragma once

#include <span>
#include <vector>

#include "forest/graph_stack.hpp"

namespace plyx::detail {

// Tries terminals on a stack of states, which it does not change.
class TrialStack {
public:
    TrialStack(const Grammar& grammar, const ParserTables& tables, std::span<const StateId> base);

    // All that it could take, but `error`.
    std::vector<TerminalId> expected() { return stacks_.expected(); }
    bool can_take(TerminalId first, TerminalId second);

private:
    std::size_t top_;
    StepBudget unlimited_;
    GraphStack stacks_;
};

}  // namespace plyx::detail
