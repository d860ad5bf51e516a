// Turns a Definition, which has only names, into a Language, which has numbered symbols and plain
// rules. The steps are: number the terminals, instantiate templates, lower EBNF, apply precedence,
// finish the lexicon, remove useless rules, and expand inline rules.
#pragma once

#include "frontend/resolve/definition.hpp"
#include "model/language/language.hpp"
#include "plyx/settings.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

// Reports every problem that shows without reading a pattern or building an automaton. Whatever is
// wrong, every id in the result is valid, so that later stages can add their own errors.
Language resolve(const Definition& definition, const BuildLimits& limits, Diagnostics& diagnostics);

}  // namespace plyx::detail
