// A fix-it in words, in the notation that the grammar is written in.
#pragma once

#include <string>

#include "frontend/warnings/conflict_groups.hpp"

namespace plyx::detail {

// Returns a text such as "add `%left '+'`". The group must have a fix-it.
std::string fixit_text(const Grammar& grammar, const ConflictGroup& group);

}  // namespace plyx::detail
