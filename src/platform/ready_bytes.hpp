// How much of an input can be read without waiting.
#pragma once

#include <cstddef>
#include <iosfwd>

namespace plyx::detail {

// It may say too few.
std::size_t ready_bytes(std::streambuf& buffer);

}  // namespace plyx::detail
