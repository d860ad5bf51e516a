// The little of Unicode that the runtime needs.
#pragma once

#include <cstddef>

namespace plyx::detail {

// Python's `str.isprintable`.
bool is_printable(char32_t character);
// How many cells of a terminal a printable character fills.
std::size_t cells_of(char32_t character);
// Unicode's property XID_Continue.
bool continues_identifier(char32_t character);

}  // namespace plyx::detail
