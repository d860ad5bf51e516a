// Python's character classes and its notion of case, from ICU's data.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/regex/code_set.hpp"

namespace plyx::detail {

// The class `\d`, `\s` or `\w`, chosen by its letter.
const CodeSet& category(char letter, bool ascii);
// The class `\p{name}`, or nothing if ICU has no such property.
std::optional<CodeSet> unicode_property(std::string_view name);
// The set together with the other cases of its characters.
CodeSet case_closed(const CodeSet& set, bool ascii);

}  // namespace plyx::detail
