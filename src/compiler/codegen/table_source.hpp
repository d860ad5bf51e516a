// A language's tables as C++, for `plyx generate` and `plyx_generate`.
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
    std::optional<Algorithm> algorithm = {};
    std::string start = {};
};

struct TableSource {
    std::filesystem::path path;  // the header goes beside it
    std::string name;            // the function's name; if empty, the path's stem
    std::optional<EmbeddedGrammar> grammar;
    std::filesystem::path depfile = {};  // gets a rule of Make that names each grammar file read
    std::filesystem::path origin = {};   // a program or a converted file that the rule also names
    bool checks_types = false;           // whether to check the actions' types, as `build` does
    std::string ast = {};  // the namespace of the typed tree; if empty, none is written
    // The name of the user's function, if there is one. With an embedded grammar it adds the
    // actions to that. Without one, it returns the Spec.
    std::string function = {};
};

// What the user should be told.
struct WrittenSource {
    std::vector<Diagnostic> warnings;
    std::string note = {};  // a line that says why the source has no generated parser, or empty
};

// Throws GrammarError, before it writes anything, FileError, or std::invalid_argument for a bad
// path or name.
WrittenSource write_table_source(const Spec& spec, const BuildOptions& options,
                                 const TableSource& target);

}  // namespace plyx::detail
