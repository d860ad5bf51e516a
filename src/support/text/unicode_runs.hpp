// The properties of all characters, as runs of code points that share them.
// `write_unicode_runs.cpp` generates the data from ICU.
#pragma once

#include <cstdint>
#include <string_view>

namespace plyx::detail::unicode_runs {

// A run is its first code point, shifted left by `property_bits`, and ORed with these bits.
constexpr std::uint32_t printable = 1;
constexpr std::uint32_t combining = 2;
constexpr std::uint32_t wide = 4;
constexpr std::uint32_t identifier = 8;
constexpr unsigned property_bits = 4;

#include "support/text/unicode_runs.inc"

}  // namespace plyx::detail::unicode_runs
