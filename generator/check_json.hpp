// What `plyx check --json` prints, each as one line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plyx/report.hpp"

namespace plyx::command {

// `grammar` is the text that was loaded. The conflicts get examples if there are options for them.
std::string check_json(const ParserBase& parser, const std::vector<Diagnostic>& warnings,
                       const Source& grammar, const std::optional<ExampleOptions>& examples);
// For a grammar that is invalid, or could not be read.
std::string errors_json(const std::vector<Diagnostic>& errors,
                        const std::optional<Source>& grammar);

}  // namespace plyx::command
