// Python's character classes and its notion of case, from ICU's data.
#pragma once

#include <optional>
#include <string_view>

#include "regex/code_set.hpp"

namespace plyx::detail {

// `\d`, `\s` or `\w`, by that letter.
const CodeSet& category(char letter, bool ascii);
// `\p{name}`; none if ICU has no such property.
std::optional<CodeSet> unicode_property(std::string_view name);
// With the other cases of its characters.
CodeSet case_closed(const CodeSet& set, bool ascii);

}  // namespace plyx::detail
