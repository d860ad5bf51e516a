// The message for a token that cannot come where it stands.
#pragma once

#include <span>

#include "plyx/detail/hit.hpp"
#include "runtime/run.hpp"

namespace plyx::detail {

// Whether each terminal is made from a fixed text, such as a keyword.
std::vector<bool> spelt_terminals(const Lexicon& lexicon);

// Returns the diagnostic, or null past the limit of errors.
Diagnostic* report_unexpected(Run& run, std::span<const TerminalId> expected, const Hit& found);

// `states` is the stack as shifting the token at `previous` left it.
Diagnostic* report_syntax_error(Run& run, std::span<const TerminalId> expected,
                                std::span<const StateId> states, Span previous, const Hit& found);

// Adds to an error about the end of the input what could have come there.
void note_expected(const Run& run, Diagnostic& error, std::span<const TerminalId> expected);

}  // namespace plyx::detail
