// Grammar files of ANTLR 4, which are read by converting them to plyx's own notation.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "frontend/resolve/definition.hpp"
#include "frontend/syntax/included_files.hpp"

namespace plyx::detail {

// Both functions find imports and a `tokenVocab` through `files`, and throw a GrammarError for a
// grammar that is invalid.

// Returns the text of a `.plyx` file, and adds a warning for each thing that it leaves out.
std::string convert_antlr_file(const Source& source, const std::optional<Source>& other_half,
                               std::string_view start, IncludedFiles& files, Diagnostics& warnings);

// Also refuses a grammar whose target code could change the parse.
Definition read_antlr_file(const Source& source, IncludedFiles& files);

}  // namespace plyx::detail
