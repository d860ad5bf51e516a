// Finds and reports a repair for each syntax error of a whole input.
#pragma once

#include <optional>
#include <vector>

#include "repair/repair.hpp"
#include "runtime/run.hpp"

namespace plyx::detail {

struct TokenList {
    std::vector<Hit> tokens;
    // Whether an error at each only follows from one that the lexer has reported.
    std::vector<bool> is_excused;
};

// All the edits that make the tokens parse. Nothing if it had to give up.
std::optional<Repair> mend(Run& run, StateId initial, const TokenList& input);

}  // namespace plyx::detail
