// The `plyx` command inside your own program. It is in the library plyx::lsp.
#pragma once

#include <functional>
#include <string_view>

#include "plyx/spec.hpp"

namespace plyx {

struct CommandOptions {
    // What the `Context<Env>` of a callback points at, for all the inputs.
    detail::EnvPointer env = {};
    // What `lsp` runs in place of the plain server, such as a call of `plyx::serve`.
    std::function<int()> lsp = {};
};

// Runs `lex`, `parse`, `check`, `test`, `report`, `lsp` or `extension` as `plyx` does, with `spec`
// in place of the GRAMMAR. Its callbacks run, and its actions do not. Prints any error, and returns
// the status for `main`.
int run_command(const Spec& spec, int argc, char** argv, const CommandOptions& options = {});

// Whether `word` names one of those, for a program that has a command line of its own too.
bool is_command(std::string_view word);

}  // namespace plyx
