// A flex scanner, a Bison grammar or the two together, written as one `.plyx` file.
#pragma once

#include <optional>
#include <string>

#include "text/place.hpp"

namespace plyx::detail {

// Warns of all that the file does not say. Throws a GrammarError for a source that is invalid.
std::string convert_to_plyx(const std::optional<Source>& scanner,
                            const std::optional<Source>& parser, Diagnostics& warnings);

}  // namespace plyx::detail
