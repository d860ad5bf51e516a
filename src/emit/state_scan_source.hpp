// The start of a scan as a parser's state has it in line. The scanner's first branch then serves as
// the parser's too: a token of one byte goes straight to its move.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "emit/scanner_source.hpp"

namespace plyx::detail {

struct StateMoves {
    // The statement for a token with this outcome; none where that is an error, or no terminal.
    std::function<std::optional<std::string>(std::uint32_t outcome)> on;
    std::string again;      // goes back to the start of the scan
    std::string otherwise;  // goes on with any other outcome of a scan
};

// Any first byte that the state has no use for is left to the label `scan`.
std::string state_scan_source(const ScannerSource& scanner, const StateMoves& moves);

}  // namespace plyx::detail
