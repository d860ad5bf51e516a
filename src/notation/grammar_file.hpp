// Chooses the reader of a grammar file, and tells the files of other tools.
#pragma once

#include <string>

#include "grammar/definition.hpp"
#include "notation/included_files.hpp"

namespace plyx::detail {

enum class Notation { plyx, bison, flex };

Notation notation_by_name(const std::string& path);
// The same, but a text that is valid plyx notation is that, unless its name ends in `.y` or `.yy`.
Notation notation_of(const Source& source);

// Reads a `.plyx` or a Bison file. Throws a GrammarError if it cannot.
Definition read_grammar_file(const Source& source, IncludedFiles& files);

// Throws the errors of reading a file as `read_as`, if there are any. If the file seems to be of
// another kind, there is one error, which says so.
void throw_reading_errors(const Source& source, Notation read_as, const Diagnostics& problems);

}  // namespace plyx::detail
