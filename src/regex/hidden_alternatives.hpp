// In a pattern the first alternative that matches wins, so in `<|<=` the second never does.
#pragma once

#include <vector>

#include "regex/classes.hpp"
#include "regex/contenders.hpp"

namespace plyx::detail {

// At most one for each rule. It adds contenders of its own, which no lexer state has.
std::vector<Shadowing> find_hidden_alternatives(const Lexicon& lexicon, Contenders& contenders,
                                                const Classes& classes, const Cancel& cancel);

}  // namespace plyx::detail
