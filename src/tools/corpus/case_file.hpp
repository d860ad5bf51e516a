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

// The file name that the errors of a case's input have.
inline constexpr const char* case_input_name = "input";

struct Case {
    std::string title;
    std::size_t line = 0;
    std::string input;
    std::optional<std::vector<std::string>> expected;  // none until the case has a divider
    std::vector<Span> expected_spans = {};             // where each of those lines is in the file

    std::string divider;   // `---`, or as many `-` as the header has `=`
    std::string line_end;  // LF or CRLF, as the file has it
    // The text that an update replaces. It runs from the end of the input's last line to the end of
    // the last expected line.
    Span outcome;
};

// `file` must have been read verbatim, so that an update can keep its BOM and its line ends. Throws
// FileError if the file has no case, or one that is unclear.
std::vector<Case> read_cases(const Source& file);

// Splits a text into lines. Blanks at the end of a line and empty lines at the end of the text are
// left out, because editors remove them from a case file.
std::vector<std::string> lines_to_compare(std::string_view text);

// The text to put in place of `Case::outcome`, so that the case expects these lines.
std::string written_outcome(const Case& of, const std::vector<std::string>& lines);

// Throws a FileError that points into a case file.
[[noreturn]] void refuse_cases(const Source& file, Span span, std::string message,
                               std::vector<std::string> notes);

}  // namespace plyx::detail
