// Seeded random languages with values, keywords, lexer states, callbacks and recovery, whose code
// is generated when the tests are built.
#pragma once

#include <cstddef>
#include <plyx/plyx.hpp>
#include <random>
#include <span>
#include <string>
#include <string_view>

namespace coded_test {

// The last has so many states that its generated moves are calls.
constexpr std::size_t language_count = 11;

plyx::Spec language_spec(std::size_t number);
// In the order of their numbers. The writer's output defines it.
std::span<const plyx::Tables* const> language_tables();

// Mostly a sentence, with a stray piece at one place in `calm`.
std::string random_text(std::mt19937& random, std::size_t size, std::size_t calm);

// Runs a language on every path. Returns what differs, or nothing.
std::string compare_paths(std::size_t number, std::string_view given);

}  // namespace coded_test
