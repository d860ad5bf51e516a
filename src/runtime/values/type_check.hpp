// Gives each symbol its type, and checks every use against it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/values/natural_types.hpp"

namespace plyx::detail {

// The type that `build<T>` wants of the start symbols, and where it was called.
struct WantedResult {
    const ValueType* type = nullptr;
    Place place;
    std::string_view start;  // if not empty, the only one that must have it
};

// The items that an action's parameters stand for: all of them, or all but the quoted ones. Empty
// if the action has another number of parameters.
std::optional<std::vector<const Shape*>> items_for(const Rule& rule, const Action& action);

// Returns the type of each symbol, by its number. A nonterminal that has no action, and whose value
// nothing uses, gets none, so that it costs nothing. One that passes on EBNF, as `list : item*`
// does, gets the type that its first use asks for.
std::vector<const ValueType*> check_types(const Grammar& grammar, const RuleCode& code,
                                          const TokenSemantics& tokens, const WantedResult& result,
                                          Diagnostics& diagnostics);

}  // namespace plyx::detail
