// The readers of plyx's notations. Each adds what it reads to a definition, and reports what it
// cannot read.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/resolve/definition.hpp"
#include "frontend/syntax/included_files.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

std::vector<Alternative> read_docstring(const Place& docstring, Diagnostics& diagnostics);
// Reads `arguments` as what follows `%name` in a `.plyx` file.
void read_directive(std::string_view name, const Place& arguments, Definition& definition,
                    Diagnostics& diagnostics);
// Reads names that white space separates.
std::vector<Word> read_names(const Place& names, Diagnostics& diagnostics);

// If most lines of the file end in a lone CR, returns it with LF in their place. Any other file
// stays as it is, since a CR in it may be part of a string.
Source with_line_feeds(const Source& source);

Definition read_plyx_file(const Source& source, IncludedFiles& files, Diagnostics& diagnostics);

}  // namespace plyx::detail
