// Gives each symbol its type, and checks every use against it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "values/natural_types.hpp"

namespace plyx::detail {

// The type that `build<T>` wants of the start symbols, and where it was called.
struct WantedResult {
    const ValueType* type = nullptr;
    Place place;
    std::string_view start;  // if not empty, the only one that must have it
};

// The items that an action's parameters stand for; none if their number fits no way of counting.
std::optional<std::vector<const Shape*>> items_for(const Rule& rule, const Action& action);

// The types by symbol number. A nonterminal with no action whose value nothing uses has none, so
// it costs nothing; one that passes on EBNF has the type that its use asks for.
std::vector<const ValueType*> check_types(const Grammar& grammar, const RuleActions& actions,
                                          const TokenSemantics& tokens, const WantedResult& result,
                                          Diagnostics& diagnostics);

}  // namespace plyx::detail
