// Numbers from the text of tokens. `number_from_text` is declared with the public templates.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "plyx/detail/value_type.hpp"

namespace plyx::detail {

// Why a FromText refused `text`.
std::string conversion_failure(std::errc failure, std::string_view text, const ValueType& type);

}  // namespace plyx::detail
