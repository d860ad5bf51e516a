// A cure in words, in the notation that the grammar is written in.
#pragma once

#include <string>

#include "findings/conflict_groups.hpp"

namespace plyx::detail {

// "add `%left '+'`". The group must have a cure.
std::string cure_text(const Grammar& grammar, const ConflictGroup& group);

}  // namespace plyx::detail
