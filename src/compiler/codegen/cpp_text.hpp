// Names, text and bytes, spelled as C++.
#pragma once

#include <string>
#include <string_view>

namespace plyx::detail {

bool is_cpp_name_character(char character);
// In the global namespace.
bool can_name_cpp_function(std::string_view name);

// A literal in printable ASCII, whatever the bytes.
std::string cpp_string(std::string_view text);

// The indented elements of an array. Joined, the `sv` literals are `text`.
std::string cpp_string_view_list(std::string_view text);
std::string cpp_byte_list(std::string_view bytes);

}  // namespace plyx::detail
