// A language's tables, built to be looked at and not to be run.
#pragma once

#include <vector>

#include "plyx/spec.hpp"

namespace plyx::detail {

// A wrong `%expect` is an error, and just when the conflicts are wanted most.
struct Inspection {
    ParserBase parser;
    std::vector<Diagnostic> errors;  // none, or that of `%expect`

    void throw_errors() const {
        if (!errors.empty()) throw GrammarError(errors);
    }
};

// Throws GrammarError for every other error.
Inspection inspect(const Spec& spec, const BuildOptions& options);

}  // namespace plyx::detail
