// Runs ahead of the driver on states alone, and finds the first error before any action has seen
// its cause. It has one stack, so it is far quicker than a Recognizer, and no use under GLR.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "input/token_source.hpp"
#include "language/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

class Scout {
public:
    Scout(const Grammar& grammar, const ParserTables& tables, StateId initial)
        : grammar_(grammar), tables_(tables), states_{initial} {}

    // False at an error, which changes nothing.
    bool take(TerminalId terminal) {
        if (!can_take(terminal)) return false;
        states_.resize(kept_);
        states_.insert(states_.end(), pushed_.begin(), pushed_.end());
        return true;
    }

    // Takes the end of the input.
    bool accepts() {
        const StateId read = tables_.go_to(states_[0], grammar_.starts[states_[0].index]);
        for (std::size_t i = 0; i < max_end_tokens && take(end_terminal); ++i) {
            if (states_.size() == 3 && states_[1] == read) return true;
        }
        return false;
    }

    bool can_take(TerminalId terminal) {
        kept_ = states_.size();
        pushed_.clear();
        const auto top = [&] { return pushed_.empty() ? states_[kept_ - 1] : pushed_.back(); };
        Move move = tables_.action(top(), terminal);
        for (; move.kind() == Move::Kind::reduce; move = tables_.action(top(), terminal)) {
            const Rule& rule = grammar_.rules[move.rule()];
            const std::size_t from_pushed = std::min(rule.rhs.size(), pushed_.size());
            pushed_.resize(pushed_.size() - from_pushed);
            kept_ -= rule.rhs.size() - from_pushed;
            pushed_.push_back(tables_.go_to(top(), rule.lhs));
        }
        pushed_.push_back(move.state());
        return move.kind() == Move::Kind::shift;
    }

private:
    const Grammar& grammar_;
    const ParserTables& tables_;
    std::vector<StateId> states_;
    // What the last trial would leave: so many of `states_`, and these on them.
    std::size_t kept_ = 0;
    std::vector<StateId> pushed_;
};

}  // namespace plyx::detail
