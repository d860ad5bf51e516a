// A language with its names resolved, its EBNF lowered and its grammar checked.
#pragma once

#include "language/editor_hints.hpp"
#include "language/grammar.hpp"
#include "language/lexicon.hpp"

namespace plyx::detail {

struct Language {
    Lexicon lexicon;
    Grammar grammar;
    // False where an error leaves the rules unfit for building an automaton.
    bool grammar_is_sound = true;
    EditorHints hints = {};
};

}  // namespace plyx::detail
