// A diagnostic that quotes its place in a text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "plyx/diagnostic.hpp"

namespace plyx::detail {

// An excerpt depends on fewer bytes than this, on each side of where its place starts.
constexpr std::size_t excerpt_reach = 104;

// An error with no code or message yet. Its cost does not grow with the length of the line.
Diagnostic pointing_at(std::string file, std::string_view text, Span span, Position position);

}  // namespace plyx::detail
