// A file of test cases: inputs, each with the tree or the errors that it should give.
//
//     === A title
//     the input
//     ---
//     what is expected
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/source.hpp"

namespace plyx::detail {

struct Case {
    std::string title;
    std::size_t line = 0;
    std::string input;
    std::optional<std::vector<std::string>> expected;  // none before the first update

    std::string divider;
    std::string line_end;
    // What an update replaces: from the end of the input's last line to that of the last expected.
    Span outcome;
};

// `file` is verbatim. Throws a FileError if it has no case, or one that is unclear.
std::vector<Case> read_cases(const Source& file);

// Without the blanks at their ends, which editors remove, and without empty ones at the end.
std::vector<std::string> lines_to_compare(std::string_view text);

// The text for `Case::outcome` that expects these lines.
std::string written_outcome(const Case& of, const std::vector<std::string>& lines);

}  // namespace plyx::detail
