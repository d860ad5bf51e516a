// A language with its names resolved, its EBNF lowered and its grammar checked.
#pragma once

#include "model/language/editor_hints.hpp"
#include "model/language/grammar.hpp"
#include "model/language/lexicon.hpp"
#include "model/language/name_directives.hpp"

namespace plyx::detail {

struct Language {
    Lexicon lexicon;
    Grammar grammar;
    // False where an error leaves the rules unfit for building an automaton.
    bool grammar_is_sound = true;
    EditorHints hints = {};
    NameDirectives names = {};
};

}  // namespace plyx::detail
