// The characters that C's escapes stand for, in Bison's and flex's files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plyx::detail {

// Reads `\n`, `\?`, `\101`, `\x041` and the like off the front of `text`. Reads and returns nothing
// for an escape that C does not have.
std::optional<char32_t> take_c_escape(std::string_view& text);

// The text of a literal in either kind of quotes. An escape that C does not have stays as it is.
std::string c_literal_value(std::string_view literal);

}  // namespace plyx::detail
