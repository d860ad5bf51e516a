// What the examples share: they read their files, and report errors, as the `plyx` command does.
#pragma once

#include <algorithm>
#include <iostream>
#include <plyx/plyx.hpp>
#include <string>
#include <vector>

namespace example {

// Calls `handle(source)` for each file, or for standard input if there is none or one is "-".
// Returns the exit status: 1 if a call threw a ParseError, and 2 if a file could not be read.
template <class Handle>
int for_each_input(std::vector<std::string> paths, Handle handle) {
    if (paths.empty()) paths.emplace_back("-");
    int status = 0;
    for (const std::string& path : paths) {
        try {
            handle(path == "-" ? plyx::Source::read(std::cin, "<stdin>")
                               : plyx::Source::read(path));
        } catch (const plyx::Error& error) {
            for (const plyx::Diagnostic& diagnostic : error.diagnostics()) std::cerr << diagnostic;
            status =
                std::max(status, dynamic_cast<const plyx::ParseError*>(&error) != nullptr ? 1 : 2);
        }
    }
    if (std::cout.flush()) return status;
    std::cerr << "error: cannot write to standard output\n";
    return 2;
}

// Removes `flag` from the arguments, and says whether it was there.
inline bool take_flag(std::vector<std::string>& arguments, const std::string& flag) {
    return std::erase(arguments, flag) > 0;
}

// Whether an option is left that nobody took.
inline bool has_option(const std::vector<std::string>& arguments) {
    return std::ranges::any_of(
        arguments, [](const std::string& argument) { return argument.starts_with("--"); });
}

}  // namespace example
