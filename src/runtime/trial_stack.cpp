#include "runtime/trial_stack.hpp"

namespace plyx::detail {

TrialStack::TrialStack(const Grammar& grammar, const ParserTables& tables,
                       std::span<const StateId> base)
    : top_(base.size() - 1),
      stacks_(grammar, tables, unlimited_, [base](std::size_t index) { return base[index]; }) {
    stacks_.reset(top_);
}

bool TrialStack::can_take(TerminalId first, TerminalId second) {
    bool takes = stacks_.reduce(first);
    if (takes) {
        stacks_.shift();
        takes = stacks_.reduce(second);
    }
    stacks_.reset(top_);
    return takes;
}

}  // namespace plyx::detail
