// A Spec and the grammar files behind it, as the command and the language server need them.
#pragma once

#include "api/compiled_grammar.hpp"
#include "frontend/resolve/definition.hpp"
#include "frontend/syntax/included_files.hpp"

namespace plyx::detail {

// Loads a grammar whose Source is named by its path, so that it can include other files.
Spec load_file(const Source& file, IncludedFiles::ReadFile read_file = {});

// Reads the Spec's registrations, and leaves out those that have errors.
Definition definition_of(const Spec& spec);
// Gives access to what `Spec::load` read, for changes that the Spec's functions cannot make.
Definition& loaded_definition(Spec& spec);

}  // namespace plyx::detail
