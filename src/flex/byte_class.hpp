// The bytes that flex's characters and classes stand for. These may throw Unreadable.
#pragma once

#include <string_view>

#include "flex/expression.hpp"

namespace plyx::detail::flex {

// Of `a`, `\n`, `\x41` and the like.
unsigned char byte_of(std::string_view character);
ByteSet character_set(std::string_view character, bool ignores_case);
ByteSet range_set(std::string_view first, std::string_view last, bool ignores_case);
// Of `[:alpha:]` or `[:^alpha:]`.
ByteSet posix_set(std::string_view expression, bool ignores_case);

}  // namespace plyx::detail::flex
