// What the standard streams do not tell about a read, and each C++ library hides differently.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <system_error>

namespace plyx::detail {

// How many bytes can be read without waiting. The true number may be larger.
std::size_t ready_bytes(std::streambuf& buffer);

// Why a read from `in` gave nothing, or no error if the input has simply ended. Clear `errno`
// before the read.
std::error_code read_failure(const std::istream& in);

}  // namespace plyx::detail
