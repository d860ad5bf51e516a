#pragma once

#include <string>
#include <string_view>

#include "common/language.hpp"

namespace plyx::test {

// A tree parser for these productions, with names of one letter. Fails the test on a warning.
inline Parser<Tree> parser_of(const std::string& productions) {
    Parser<Tree> parser =
        spec_of("t_ignore = ' \\n'\nt_N = '[a-z]'\n%allow unused N\n" + productions).build_tree();
    for (const Diagnostic& warning : parser.warnings()) FAIL_CHECK(warning.render());
    return parser;
}

// The shape of the tree, or else the message of the first error.
inline std::string outcome(const Parser<Tree>& parser, std::string_view text) {
    const Result<Tree> result = parser.try_parse(text);
    return result.ok() ? shape_of(result.value()) : result.diagnostics().front().message;
}

inline std::vector<Diagnostic> build_errors(const std::string& productions) {
    return errors_of([&] { parser_of(productions); });
}

}  // namespace plyx::test
