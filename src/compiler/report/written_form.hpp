// The parts of a definition in the notation of a `.plyx` file.
#pragma once

#include <string>
#include <vector>

#include "frontend/resolve/definition.hpp"

namespace plyx::detail {

std::string written_symbol(const SymbolName& symbol);
// With its arguments and its label.
std::string written_item(const Item& item);
// Without its left-hand side.
std::string written_alternative(const Alternative& alternative);

std::vector<std::string> precedence_lines(const Definition& definition);
// The other directives that change what is read, or how.
std::vector<std::string> setting_lines(const Definition& definition);

}  // namespace plyx::detail
