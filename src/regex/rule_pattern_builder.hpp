// The tables' share of each rule that has groups or a trailing context, or runs on Boost.Regex.
#pragma once

#include <vector>

#include "regex/classes.hpp"
#include "regex/contenders.hpp"

namespace plyx::detail {

std::vector<RulePattern> build_rule_patterns(const Lexicon& lexicon, const Contenders& contenders,
                                             const Classes& classes);

}  // namespace plyx::detail
