#include "runtime/lookahead.hpp"

#include <algorithm>

namespace plyx::detail {

bool TrialStack::take(TerminalId terminal) {
    Move move = tables_->action(top(), terminal);
    for (; move.kind() == Move::Kind::reduce; move = tables_->action(top(), terminal)) {
        const Rule& rule = grammar_->rules[move.rule()];
        const std::size_t own = std::min(rule.rhs.size(), above_.size());
        above_.resize(above_.size() - own);
        base_ = base_.first(base_.size() - (rule.rhs.size() - own));
        above_.push_back(tables_->go_to(top(), rule.lhs));
    }
    if (move.kind() != Move::Kind::shift) return false;
    above_.push_back(move.state());
    return true;
}

std::vector<TerminalId> TrialStack::expected() const {
    std::vector<TerminalId> terminals;
    for (const TerminalId terminal : grammar_->terminals.ids()) {
        if (terminal != error_terminal && TrialStack(*this).take(terminal)) {
            terminals.push_back(terminal);
        }
    }
    // "or end of input" reads best last.
    if (!terminals.empty() && terminals.front() == end_terminal) {
        std::rotate(terminals.begin(), terminals.begin() + 1, terminals.end());
    }
    return terminals;
}

}  // namespace plyx::detail
