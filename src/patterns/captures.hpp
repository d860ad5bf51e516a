// The groups of a match, in time linear in its length.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "patterns/subject.hpp"
#include "plyx/span.hpp"
#include "tables/lexer_tables.hpp"

namespace plyx::detail {

// By number; 0 is the whole match. Empty if there is no match.
using Groups = std::vector<std::optional<Span>>;

// Pike's simulation of the pattern's program. Given `end`, it finds the most preferred of the
// matches that end there, and reads no further.
Groups find_groups(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                   std::size_t begin, std::optional<std::size_t> end);

}  // namespace plyx::detail
