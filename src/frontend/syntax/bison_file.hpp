// Reads a Bison file. Beside its grammar, it keeps what a converter needs.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "frontend/resolve/definition.hpp"

namespace plyx::detail {

struct BisonFile {
    Definition definition;
    std::vector<Place> comments;         // those outside its code, in order
    std::string token_prefix;            // `api.token.prefix`, which the names have in C
    std::set<std::string> end_names;     // the names of token 0, the end of the input
    std::set<std::string> typed_tokens;  // those that have a value
};

BisonFile read_bison_file(const Source& source, Diagnostics& diagnostics);

}  // namespace plyx::detail
