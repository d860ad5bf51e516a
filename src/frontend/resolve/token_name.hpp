// Reads the name of a token rule as PLY does. `t_a_b_X` makes X in the lexer states a and b, and
// `ANY_X` in all states. `ignore_X` drops its matches, and `a_ignore` is a set of skipped
// characters.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "frontend/resolve/definition.hpp"
#include "model/language/lexicon.hpp"

namespace plyx::detail {

using StatesByName = std::map<std::string, LexerStateId, std::less<>>;

struct TokenName {
    enum class Role { terminal, dropped, ignored_characters };

    Role role = Role::terminal;
    std::string terminal;
    std::vector<LexerStateId> states;
};

TokenName read_token_name(const TokenDefinition& token, const StatesByName& states,
                          Diagnostics& diagnostics);

// An unknown state is reported, and stands for INITIAL.
LexerStateId find_state(const Word& name, const StatesByName& states, Diagnostics& diagnostics);
// Returns the states in sorted order. ANY stands for all of them.
std::vector<LexerStateId> find_states(const std::vector<Word>& names, const StatesByName& states,
                                      Diagnostics& diagnostics);

}  // namespace plyx::detail
