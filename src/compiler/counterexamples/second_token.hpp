// Tests whether two tokens of lookahead would settle a conflict: whether the token after the
// conflict's terminal always tells its two moves apart. That proves that no ambiguity lies behind
// the conflict, even where the search for one would never end.
#pragma once

#include <map>

#include "compiler/counterexamples/search_graph.hpp"

namespace plyx::detail {

class SecondToken {
public:
    explicit SecondToken(const SearchGraph& graph) : graph_(graph) {}

    bool decides(const ConflictSite& site);

private:
    // Returns a superset of the terminals that can follow the conflict's terminal after one move.
    BitRows followers(const ConflictSite& site, std::optional<RuleId> reduction);
    // Returns the states that a reduction can lead to, over all stacks.
    const std::vector<StateId>& landings(StateId state, RuleId rule);

    const SearchGraph& graph_;
    std::map<std::pair<StateId, RuleId>, std::vector<StateId>> landings_;
};

}  // namespace plyx::detail
