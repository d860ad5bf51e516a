// A language's tables as C++, for `plyx generate` and both forms of `plyx_generate`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "plyx/spec.hpp"

namespace plyx::detail {

// What `NAME_spec()` needs to make the same Spec again.
struct EmbeddedGrammar {
    Source source;
    std::optional<Algorithm> algorithm;
    std::string start;
};

struct TableSource {
    std::filesystem::path path;  // the header goes beside it
    std::string name;            // of the function; if empty, the path's stem
    std::optional<EmbeddedGrammar> grammar;
    std::filesystem::path depfile = {};  // for a rule of Make that names each grammar file read
    std::filesystem::path origin = {};   // that the rule also names: a program, or a converted file
    bool checks_types = false;           // of the actions, as `build` does
};

// Returns the grammar's warnings. Throws GrammarError, before it writes anything, FileError, or
// std::invalid_argument for a bad path or name.
std::vector<Diagnostic> write_table_source(const Spec& spec, const BuildOptions& options,
                                           const TableSource& target);

}  // namespace plyx::detail
