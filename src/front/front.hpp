// The long way to a parser, through the notation. The runtime links it only where it is named.
#pragma once

#include <memory>
#include <string>

#include "api/built.hpp"
#include "grammar/definition.hpp"
#include "notation/included_files.hpp"

namespace plyx::detail {

// For a text that was read from the file of its name, and so can include others.
Spec load_file(const Source& file, IncludedFiles::ReadFile read_file = {});

// What the log says, as far as it can be read.
Definition definition_of(const Spec& spec);
// What `Spec::load` read, for a change that no registration can make.
Definition& loaded_definition(Spec& spec);

// Reads and resolves the log, and then finds tables of that shape.
std::shared_ptr<const Built> build_from_log(const SpecData& spec, const Goal& goal,
                                            const BuildOptions& options);

// What generated source holds: the tables that were built from `spec`, and its language, unless
// that comes from a file.
std::string linkable_bytes(const SpecData& spec, const Built& built, const BuildLimits& limits);

}  // namespace plyx::detail
