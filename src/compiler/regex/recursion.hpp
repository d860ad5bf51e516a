// Checks a pattern that calls itself or one of its groups, as `\((?:[^()]|(?R))*\)` does.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/regex/pattern.hpp"

namespace plyx::detail {

// What a call of each group runs, by the group's number. The first is the whole pattern.
std::vector<const Regex*> callable_groups(const Pattern& pattern);

struct EndlessCall {
    std::size_t group;
    std::string_view problem;
};

// Gives a `min_width` of 1 to each call that must consume a character. Returns a call that could be
// made again and again without consuming any, if there is one.
std::optional<EndlessCall> settle_calls(Pattern& pattern);

}  // namespace plyx::detail
