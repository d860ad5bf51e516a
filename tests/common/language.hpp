// Short ways to build a language and to look at what it does.
#pragma once

#include <doctest/doctest.h>

#include <plyx/plyx.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace plyx::test {

Spec spec_of(std::string plyx_file);

// "NAME:text NAME:text", then each error as " !LINE:COLUMN code".
std::string tokens_of(const Lexer& lexer, std::string_view input);
inline std::string tokens_of(std::string plyx_file, std::string_view input) {
    return tokens_of(spec_of(std::move(plyx_file)).build_lexer(), input);
}

// "(sum 1 + 2)"
std::string shape_of(const Tree& tree);

// "LINE:COLUMN code" for each, joined by ", ".
std::string places_of(const std::vector<Diagnostic>& diagnostics);

// The diagnostics of the plyx::Error that `run` throws; none if it throws nothing.
template <class Run>
std::vector<Diagnostic> errors_of(Run run) {
    try {
        run();
    } catch (const Error& error) {
        return error.diagnostics();
    }
    return {};
}

// Fails the test unless the rendered diagnostics hold `part`.
void check_says(const std::vector<Diagnostic>& diagnostics, std::string_view part);

}  // namespace plyx::test
