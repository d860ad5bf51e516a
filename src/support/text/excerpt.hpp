// A diagnostic that quotes its place in a text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "plyx/diagnostic.hpp"

namespace plyx::detail {

// To make an excerpt, fewer bytes than this are read on each side of the start of its span. A
// stream must keep that much text around a possible error.
constexpr std::size_t excerpt_reach = 104;

// Makes an error at `span`, with no code or message yet. Its cost does not grow with the length of
// the line.
Diagnostic pointing_at(std::string file, std::string_view text, Span span, Position position);

}  // namespace plyx::detail
