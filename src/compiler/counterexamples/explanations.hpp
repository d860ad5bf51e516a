// Explains a parser's conflicts. Each gets a counterexample and a cause, and the conflicts that
// have one cause are shown together, with the best of their examples.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/warnings/conflict_groups.hpp"
#include "plyx/report.hpp"

namespace plyx::detail {

// From each symbol's name to what `written_name` makes of it.
using WrittenNames = std::unordered_map<std::string_view, std::string>;
WrittenNames written_names_of(const Grammar& grammar);

// The conflicts that have one cause.
struct ExplainedGroup {
    Diagnostic warning;   // its notes end with the cause and the fix-it
    Explanation example;  // its derivations have the names that `written_name` gives
    ConflictGroup group;
    std::vector<std::size_t> states;
    std::array<std::string, 2> captions;  // "shifting '+'" and the like, for each derivation
};

std::vector<ExplainedGroup> explain_groups(const ParserBase& parser, const ExampleOptions& options);

// Draws the example's sentences and trees, as lines for a terminal.
std::string example_text(const Grammar& grammar, const ExplainedGroup& group,
                         bool with_places = true);

}  // namespace plyx::detail
