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

// What is known of a match. The two differ where it has a trailing context.
struct KnownEnds {
    std::optional<std::size_t> of_token = {};
    std::optional<std::size_t> of_match = {};
};

// Pike's simulation of the pattern's program. It finds the most preferred of the matches that have
// the known ends, and reads no further than it must. Group 0 is the token.
Groups find_groups(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                   std::size_t begin, KnownEnds ends);

}  // namespace plyx::detail
