// The groups of a match, in time linear in its length.
#pragma once

#include <optional>
#include <vector>

#include "plyx/span.hpp"
#include "regex/nfa.hpp"
#include "regex/subject.hpp"

namespace plyx::detail {

// By number; 0 is the whole match. Empty if there is no match.
using Groups = std::vector<std::optional<Span>>;

// Pike's simulation of the NFA from its state `first`.
Groups find_groups(const Nfa& nfa, std::uint32_t first, std::size_t group_count, Subject subject,
                   std::size_t begin);

}  // namespace plyx::detail
