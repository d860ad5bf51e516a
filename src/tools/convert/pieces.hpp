// A scanner's definitions, as the pieces of a `.plyx` file.
#pragma once

#include <string>
#include <vector>

#include "frontend/writing/layout.hpp"
#include "tools/convert/lexer_plan.hpp"
#include "tools/convert/pattern_writer.hpp"

namespace plyx::detail::conversion {

PatternWriter pattern_writer_for(const flex::Scanner& scanner);

// Writes `name = a + b`, and then the words of `tail`.
std::string assignment(const std::string& name, const Terms& terms,
                       const std::vector<std::string>& tail = {});

// A definition that no token rule uses by name is written as a comment.
std::string write_pieces(const flex::Scanner& scanner, const LexerPlan& plan,
                         const PatternWriter& patterns, CommentQueue& comments);

}  // namespace plyx::detail::conversion
