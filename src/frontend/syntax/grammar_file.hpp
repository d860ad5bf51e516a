// Chooses the reader of a grammar file. It also recognizes the files of other tools, so that they
// get one helpful error and not a hundred.
#pragma once

#include <string>

#include "frontend/resolve/definition.hpp"
#include "frontend/syntax/included_files.hpp"

namespace plyx::detail {

enum class Notation { plyx, bison, flex, antlr };

Notation notation_by_name(const std::string& path);
// Goes by the name too, but takes valid plyx notation as such unless the name ends in `.y` or
// `.yy`.
Notation notation_of(const Source& source);

// Reads a `.plyx`, a Bison or an ANTLR file. Throws a GrammarError if it cannot.
Definition read_grammar_file(const Source& source, IncludedFiles& files);

// Throws the errors of reading a file as `read_as`, if there are any. If the file seems to be of
// another kind, there is one error, which says so.
void throw_reading_errors(const Source& source, Notation read_as, const Diagnostics& problems);

}  // namespace plyx::detail
