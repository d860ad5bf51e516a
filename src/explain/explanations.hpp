// The conflicts of a parser with their examples, by cause.
#pragma once

#include <string>
#include <vector>

#include "language/grammar.hpp"
#include "plyx/report.hpp"

namespace plyx::detail {

// The conflicts that have one cause.
struct ExplainedGroup {
    Diagnostic warning;  // its notes end with the cause and the cure
    Explanation example;
    std::size_t count = 0;  // as Bison counts them
    std::vector<std::size_t> states;
    std::array<std::string, 2> captions;  // of the example's derivations
};

std::vector<ExplainedGroup> explain_groups(const ParserBase& parser, const ExampleOptions& options);

// The sentences and their trees, as lines for a terminal.
std::string example_text(const Grammar& grammar, const ExplainedGroup& group,
                         bool with_places = true);

}  // namespace plyx::detail
