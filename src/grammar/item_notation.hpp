// Items as text, the same for two that mean the same. It names helpers and instances.
#pragma once

#include <string>

#include "grammar/alternative.hpp"

namespace plyx::detail {

enum class Labels { hidden, shown };

std::string notation_of(const Item& item, Labels labels);
// "<a, b>", or nothing for no arguments.
std::string notation_of_arguments(const Sequence& arguments, Labels labels);
// "list<X>": what stands before the colon.
std::string head_of(const Alternative& alternative);

}  // namespace plyx::detail
