// Tells a failed read from the end of the input.
#pragma once

#include <iosfwd>
#include <system_error>

namespace plyx::detail {

// Why a read from `in` came up short; no error at the end of the input. Clear `errno` before the
// read.
std::error_code read_failure(const std::istream& in);

}  // namespace plyx::detail
