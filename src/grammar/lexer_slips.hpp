// Warnings of what a lexer accepts with another meaning than its author likely had in mind.
#pragma once

#include "grammar/definition.hpp"
#include "language/language.hpp"

namespace plyx::detail {

void warn_of_lexer_slips(const Definition& definition, const Language& language,
                         Diagnostics& diagnostics);

}  // namespace plyx::detail
