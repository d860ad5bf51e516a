// Writes the classes of a grammar's typed tree as C++.
#pragma once

#include <string>
#include <string_view>

#include "model/language/grammar.hpp"

namespace plyx::detail {

// The header is meant to be read, and to compile quickly, so the bodies are all in the source.
struct AstSource {
    std::string header;
    std::string source;
};

// The classes go in the namespace `space`. `tables` and `spec` name the functions that return the
// grammar's tables and its Spec. Throws a GrammarError for a clash of names.
AstSource ast_source(const Grammar& grammar, std::string_view space, std::string_view tables,
                     std::string_view spec);

}  // namespace plyx::detail
