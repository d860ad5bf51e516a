// The properties of all characters, in runs. `tables/write_unicode_runs.cpp` writes the data.
#pragma once

#include <cstdint>
#include <string_view>

namespace plyx::detail::unicode_runs {

// A run is its first code point, shifted left by `property_bits`, and these.
constexpr std::uint32_t printable = 1;
constexpr std::uint32_t combining = 2;
constexpr std::uint32_t wide = 4;
constexpr std::uint32_t identifier = 8;
constexpr unsigned property_bits = 4;

#include "text/unicode_runs.inc"

}  // namespace plyx::detail::unicode_runs
