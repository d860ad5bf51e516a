// The readers of plyx's notations. Each adds what it reads to a definition, and reports what it
// cannot read.
#pragma once

#include <string_view>
#include <vector>

#include "grammar/definition.hpp"
#include "notation/included_files.hpp"
#include "text/place.hpp"

namespace plyx::detail {

std::vector<Alternative> read_docstring(const Place& docstring, Diagnostics& diagnostics);
// Reads `arguments` as what follows `%name` in a `.plyx` file.
void read_directive(std::string_view name, const Place& arguments, Definition& definition,
                    Diagnostics& diagnostics);
// Reads names that white space separates.
std::vector<Word> read_names(const Place& names, Diagnostics& diagnostics);

// A file whose lines end in a lone CR, as if they ended in LF. In others, such a CR may be text.
Source with_line_feeds(const Source& source);

Definition read_plyx_file(const Source& source, IncludedFiles& files, Diagnostics& diagnostics);

}  // namespace plyx::detail
