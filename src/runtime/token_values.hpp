// Checks and messages for the values and spans of tokens.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "language/ids.hpp"
#include "plyx/detail/value_type.hpp"
#include "text/place.hpp"

namespace plyx::detail {

class Run;

// Why a FromText refused `text`.
std::string conversion_failure(std::errc failure, std::string_view text, const ValueType& type);

// Throws a GrammarError at `maker` unless a `terminal` can have the value in the run's box, or do
// without one. A terminal that has no type drops the value.
void check_token_value(Run& run, TerminalId terminal, const Place& maker);

// Throws std::out_of_range for a span, from the user's code, that is not in `text`.
void require_within(Span span, std::string_view text);

}  // namespace plyx::detail
