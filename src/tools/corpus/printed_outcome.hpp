// Tells the lines that `plyx test --update` wrote from a user's own text.
//
// An update replaces all that stands between a case's `---` and the next case. A comment, a header
// typed as `==`, or the second half of an input that has a `---` line would be lost with it. So
// that text is first read back as what `plyx parse` prints: errors, and then at most one tree.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/input/symbol_names.hpp"
#include "tools/corpus/case_file.hpp"

namespace plyx::detail {

// The index in `Case::expected` of the first line that plyx cannot have printed for this case.
// `names` are those of today's grammar, which may have renamed any of the symbols since.
std::optional<std::size_t> first_handwritten_line(const Case& one, const SymbolNames& names);

}  // namespace plyx::detail
