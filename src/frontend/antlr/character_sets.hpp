// Writes ANTLR's characters and sets in the syntax of patterns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/antlr/g4_file.hpp"

namespace plyx::detail::antlr {

// Each text is for a raw string in single quotes.
std::string literal_pattern(std::u32string_view characters);
// Returns the parts of a class, between which a line may break.
std::vector<std::string> class_pattern(std::vector<SetMember> members, bool is_negated,
                                       bool ignores_case);

// Whether the option `caseInsensitive` may give the element a character beyond ASCII.
bool has_case_beyond_ascii(const Element& element);

}  // namespace plyx::detail::antlr
