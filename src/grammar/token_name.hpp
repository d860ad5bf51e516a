// What the name of a token rule says, as in PLY: `t_a_b_X`, `ANY_X`, `ignore_X`, `a_ignore`.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "grammar/definition.hpp"
#include "language/lexicon.hpp"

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
// Sorted. ANY stands for all.
std::vector<LexerStateId> find_states(const std::vector<Word>& names, const StatesByName& states,
                                      Diagnostics& diagnostics);

}  // namespace plyx::detail
