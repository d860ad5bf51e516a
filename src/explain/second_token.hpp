// Whether the token after a conflict's terminal tells its two moves apart. That rules out an
// ambiguity even where the search for one would never end.
#pragma once

#include <map>

#include "explain/conflict_site.hpp"

namespace plyx::detail {

class SecondToken {
public:
    explicit SecondToken(const Atlas& atlas) : atlas_(atlas) {}

    bool decides(const ConflictSite& site);

private:
    // At least all that can follow the terminal after one of the moves.
    BitRows followers(const ConflictSite& site, std::optional<RuleId> reduction);
    // The states that a reduction can lead to, whatever is on the stack.
    const std::vector<StateId>& landings(StateId state, RuleId rule);

    const Atlas& atlas_;
    std::map<std::pair<StateId, RuleId>, std::vector<StateId>> landings_;
};

}  // namespace plyx::detail
