// Makes a language of a definition.
#pragma once

#include "grammar/definition.hpp"
#include "language/language.hpp"
#include "plyx/settings.hpp"
#include "text/place.hpp"

namespace plyx::detail {

// Reports every problem that shows without reading a pattern or building an automaton. Whatever is
// wrong, every id in the result is valid, so that later stages can add their own errors.
Language resolve(const Definition& definition, const BuildLimits& limits, Diagnostics& diagnostics);

}  // namespace plyx::detail
