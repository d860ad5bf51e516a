// The backslash escapes for one character that Python's strings and its patterns share.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plyx::detail {

// Reads `\n`, `\x41`, `\u0041`, `\101`, `\N{NAME}` and the like off the front of `text`. Returns
// nothing for any other escape, and throws Unreadable for one of these that is malformed.
std::optional<char32_t> take_character_escape(std::string_view& text);

// Whether one of those escapes stands for `character` somewhere in the pattern.
bool has_escape_for(char32_t character, std::string_view pattern);

// Looks a name up in Unicode's list. That needs ICU, so the compiler defines this function, and the
// definition in plyx::runtime knows no name.
std::optional<char32_t> character_named(const std::string& name);

}  // namespace plyx::detail
