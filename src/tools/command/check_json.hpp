// What `plyx check --json` prints, each as one line.
#pragma once

#include <iosfwd>
#include <optional>
#include <vector>

#include "plyx/report.hpp"

namespace plyx::command {

// `files` are texts that were loaded. With `examples`, each conflict gets an example.
void print_check_json(std::ostream& out, const ParserBase& parser,
                      const std::vector<Diagnostic>& warnings, const std::vector<Source>& files,
                      const std::optional<ExampleOptions>& examples);
// Prints the errors of a grammar that is invalid, or could not be read.
void print_errors_json(std::ostream& out, const std::vector<Diagnostic>& errors,
                       const std::vector<Source>& files);

}  // namespace plyx::command
