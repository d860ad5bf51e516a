// The backslash escapes for one character that Python's strings and its patterns share.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plyx::detail {

// Reads `\n`, `\x41`, `\u0041`, `\101`, `\N{NAME}` and the like off the front of `text`. Returns
// nothing for any other escape, and throws Unreadable for one of these that is malformed.
std::optional<char32_t> take_character_escape(std::string_view& text);

// Asks Unicode's list of names. `builder/` defines it; that of `no_builder/` knows no name.
std::optional<char32_t> character_named(const std::string& name);

}  // namespace plyx::detail
