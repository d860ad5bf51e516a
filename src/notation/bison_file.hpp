// All that a Bison file says, for a converter.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "grammar/definition.hpp"

namespace plyx::detail {

struct BisonFile {
    Definition definition;
    std::vector<Place> comments;         // those outside its code, in order
    std::string token_prefix;            // of the tokens' names in C
    std::set<std::string> end_names;     // of token 0
    std::set<std::string> typed_tokens;  // those that have a value
};

BisonFile read_bison_file(const Source& source, Diagnostics& diagnostics);

}  // namespace plyx::detail
