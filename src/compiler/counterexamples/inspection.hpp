// A language's tables, built to be looked at and not to be run.
#pragma once

#include <vector>

#include "plyx/spec.hpp"

namespace plyx::detail {

// A wrong `%expect` is an error, but it is also when the author most wants to see the conflicts. So
// an inspection has the tables in spite of it, and holds the error back.
struct Inspection {
    ParserBase parser;
    std::vector<Diagnostic> errors;  // empty, or the error of a wrong `%expect`

    void throw_errors() const {
        if (!errors.empty()) throw GrammarError(errors);
    }
};

// Throws GrammarError for every other error.
Inspection inspect(const Spec& spec, const BuildOptions& options);

}  // namespace plyx::detail
