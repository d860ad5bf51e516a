// What every part of a run needs to know of its language.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "input/symbol_names.hpp"
#include "language/language.hpp"
#include "types/user_code.hpp"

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
    Place place;             // of the whole definition
    std::string only_start;  // from `BuildOptions::start`
    bool keeps_trivia = false;
    TokenSemantics tokens;
    EnvUse env;
};

}  // namespace plyx::detail
