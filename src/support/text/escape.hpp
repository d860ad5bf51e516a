// A user's text, written so that it stays text.
#pragma once

#include <string>
#include <string_view>

#include "plyx/span.hpp"

namespace plyx::detail {

// Quotes the text as Python's `repr` does. A byte that is not UTF-8 becomes `\xNN`.
std::string python_repr(std::string_view text);
// Quotes at most the first 40 bytes of the text, for a message.
std::string short_repr(std::string_view text);
// Escapes control characters and invalid bytes, so that the text is safe on a terminal.
std::string printable(std::string_view text);
// String literals of JSON and of Graphviz, quotes included.
std::string json_string(std::string_view text);
std::string dot_string(std::string_view text);
// The members of a token's JSON object that follow its "symbol".
std::string json_token_fields(std::string_view text, std::size_t offset, Position position);

}  // namespace plyx::detail
