// Which terminals the parser would take next, found by running its tables on states alone.
#pragma once

#include <span>
#include <vector>

#include "grammar/grammar.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// A stack of states that grows on top of one that it does not change, so it is cheap to copy.
class TrialStack {
public:
    TrialStack(const Grammar& grammar, const ParserTables& tables, std::span<const StateId> base)
        : grammar_(&grammar), tables_(&tables), base_(base) {}

    // Makes the reductions for `terminal`, and shifts it. False at a syntax error.
    bool take(TerminalId terminal);
    // All that it could take, but `error`.
    std::vector<TerminalId> expected() const;

private:
    StateId top() const { return above_.empty() ? base_.back() : above_.back(); }

    const Grammar* grammar_;
    const ParserTables* tables_;
    std::span<const StateId> base_;
    std::vector<StateId> above_;
};

}  // namespace plyx::detail
