// The part of a compiled grammar that the lexer, the parser and their messages all read: the
// language, the names of its symbols, and the user's code for tokens. It holds no tables.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "model/language/language.hpp"
#include "runtime/input/symbol_names.hpp"
#include "runtime/types/user_code.hpp"

namespace plyx::detail {

// Its members point at each other, so it does not move.
struct Vocabulary : std::enable_shared_from_this<Vocabulary> {
    explicit Vocabulary(Language resolved) : language(std::move(resolved)) {}
    Vocabulary(const Vocabulary&) = delete;
    Vocabulary& operator=(const Vocabulary&) = delete;

    const Grammar& grammar() const { return language.grammar; }
    const Lexicon& lexicon() const { return language.lexicon; }

    Language language;
    SymbolNames names{language};
    Place place;             // Where the Spec was made, for errors about the whole grammar.
    std::string only_start;  // The start symbol that `BuildOptions::start` chose, if any.
    bool keeps_trivia = false;
    TokenSemantics tokens;
    EnvUse env;
};

}  // namespace plyx::detail
