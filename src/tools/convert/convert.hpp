// A flex scanner, a Bison grammar or the two together, written as one `.plyx` file.
#pragma once

#include <optional>
#include <string>

#include "support/text/place.hpp"

namespace plyx::detail {

// Adds a warning for each thing that the new file lacks. `ignores_case` is flex's flag `-i`. Throws
// a GrammarError for a source that is invalid.
std::string convert_to_plyx(const std::optional<Source>& scanner,
                            const std::optional<Source>& parser, bool ignores_case,
                            Diagnostics& warnings);

}  // namespace plyx::detail
