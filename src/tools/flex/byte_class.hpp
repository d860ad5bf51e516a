// The bytes that flex's characters and classes stand for. These may throw Unreadable.
#pragma once

#include <string_view>

#include "tools/flex/expression.hpp"

namespace plyx::detail::flex {

// The byte that a character such as `a`, `\n` or `\x41` stands for.
unsigned char byte_of(std::string_view character);
ByteSet character_set(std::string_view character, bool ignores_case);
ByteSet range_set(std::string_view first, std::string_view last, bool ignores_case);
// The members of a named class such as `[:alpha:]` or `[:^alpha:]`.
ByteSet posix_set(std::string_view expression, bool ignores_case);

}  // namespace plyx::detail::flex
