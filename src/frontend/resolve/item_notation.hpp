// Prints items in one normal form, so that `[x]` and `x?` give the same text. That text is the name
// of a helper rule or of an instance of a template.
#pragma once

#include <string>

#include "frontend/resolve/alternative.hpp"

namespace plyx::detail {

enum class Labels { hidden, shown };

std::string notation_of(const Item& item, Labels labels);
// "<a, b>", or nothing for no arguments.
std::string notation_of_arguments(const Sequence& arguments, Labels labels);
// "[+In, -Yield]", or nothing if the item has no flags.
std::string notation_of_flags(const Item& item);
// "list<X>": what stands before the colon.
std::string head_of(const Alternative& alternative);

// `.`, `~A` or `~(A | B)`.
std::string notation_of_wildcard(const std::vector<SymbolName>& excluded);

}  // namespace plyx::detail
