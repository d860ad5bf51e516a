// For a conflict with no known ambiguity: a whole sentence for each of its moves.
#pragma once

#include "explain/openings.hpp"

namespace plyx::detail {

// The LR(0) states along a shortest prefix after which both moves can go on with the terminal.
// Empty if there is none, as in a conflict that only LALR has, or if the steps run out.
std::vector<StateId> find_shared_prefix(const Atlas& atlas, const Openings& openings,
                                        const ConflictSite& site, std::size_t max_steps);

// If `shared` is empty, each sentence gets a prefix of its own.
std::array<Play, 2> find_two_sentences(const Atlas& atlas, const Openings& openings,
                                       const ConflictSite& site,
                                       const std::vector<StateId>& shared);

}  // namespace plyx::detail
