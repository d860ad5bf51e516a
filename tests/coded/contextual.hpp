// The seeded contextual languages whose code is generated when the tests are built.
#pragma once

#include <span>

#include "contextual/random_language.hpp"

namespace coded_test {

constexpr std::size_t contextual_count = 8;

// Of the first that many. The writer's output defines it.
std::span<const plyx::Tables* const> contextual_tables();

}  // namespace coded_test
