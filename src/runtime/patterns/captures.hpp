// Finds the groups of a match that the DFA has found, in time linear in its length.
//
// It is Pike's VM, as Cox describes it in "Regular Expression Matching: the Virtual Machine
// Approach" (2009). All paths through the pattern advance together, one character at a time, and
// each carries the offsets of its groups. When two paths reach the same instruction, the one that
// Python would try first survives. On "abc", `(a|ab)(c?)` has two paths, and the known end of the
// match picks the second.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/tables/lexer_tables.hpp"
#include "plyx/span.hpp"
#include "runtime/patterns/subject.hpp"

namespace plyx::detail {

// The span of each group, by its number. Group 0 is the token. The vector is empty if there is no
// match.
using Groups = std::vector<std::optional<Span>>;

// Marks the start or the end of a group that the match has not reached.
constexpr std::size_t no_offset = std::string_view::npos;

// `bounds` has the start and the end of each group.
Groups groups_between(const std::vector<std::size_t>& bounds);

// The groups of the most preferred match at `begin`. If `token_end` is given, only matches whose
// token ends there count.
Groups find_groups(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                   std::size_t begin, std::optional<std::size_t> token_end);

// Where the token ends and its trailing context starts, in a match that is known to cover `match`.
std::size_t find_token_end(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                           Span match);

}  // namespace plyx::detail
