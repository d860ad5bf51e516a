// A user's text, written so that it stays text.
#pragma once

#include <string>
#include <string_view>

#include "plyx/span.hpp"

namespace plyx::detail {

// As Python's `repr`, quotes included. A byte that is not UTF-8 becomes `\xNN`.
std::string python_repr(std::string_view text);
// The same, but cut after 40 bytes, for a message.
std::string short_repr(std::string_view text);
// With control characters and invalid bytes escaped, for a terminal.
std::string printable(std::string_view text);
// With their quotes.
std::string json_string(std::string_view text);
std::string dot_string(std::string_view text);
// The members of a token's JSON object that follow its "symbol".
std::string json_token_fields(std::string_view text, std::size_t offset, Position position);

}  // namespace plyx::detail
