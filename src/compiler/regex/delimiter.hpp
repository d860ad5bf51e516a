// Recognizes text up to a delimiter that the opening has captured, such as Lua's
// `\[(=*)\[.*?\]\1\]` or a heredoc. That one use of a backreference runs in linear time, and
// without Boost.Regex.
#pragma once

#include "compiler/regex/pattern.hpp"

namespace plyx::detail {

// The pattern must have one backreference, which heeds case. A repeat with no upper bound must lie
// between it and its group, and neither may be in a loop, an atomic group or a lookaround. If so,
// this sets `pattern.delimiter`, and gives the backreference a part: a regular pattern that matches
// whatever the group can capture.
void find_delimiter(Pattern& pattern);

}  // namespace plyx::detail
