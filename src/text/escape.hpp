// A user's text, written so that it stays text.
#pragma once

#include <string>
#include <string_view>

namespace plyx::detail {

// As Python's `repr`, quotes included. A byte that is not UTF-8 becomes `\xNN`.
std::string python_repr(std::string_view text);
// With control characters and invalid bytes escaped, for a terminal.
std::string printable(std::string_view text);
// With their quotes.
std::string json_string(std::string_view text);
std::string dot_string(std::string_view text);

}  // namespace plyx::detail
