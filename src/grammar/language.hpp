// A definition with its names resolved, its EBNF lowered and its grammar checked.
#pragma once

#include "grammar/definition.hpp"
#include "grammar/grammar.hpp"
#include "grammar/lexicon.hpp"
#include "plyx/settings.hpp"
#include "text/place.hpp"

namespace plyx::detail {

struct Language {
    Lexicon lexicon;
    Grammar grammar;
    // False where an error leaves the rules unfit for building an automaton.
    bool grammar_is_sound = true;
};

// Reports every problem that shows without reading a pattern or building an automaton. Whatever is
// wrong, every id in the result is valid, so that later stages can add their own errors.
Language resolve(const Definition& definition, const BuildLimits& limits, Diagnostics& diagnostics);

}  // namespace plyx::detail
