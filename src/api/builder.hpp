// The interface to the compiler of tables, which plyx::plyx has and plyx::runtime lacks. Each
// library has its own `linked_builder`. That of plyx::runtime, in `api/runtime_only`, returns null.
#pragma once

#include "api/compiled_grammar.hpp"

namespace plyx::detail {

struct Definition;

struct FoundTables {
    TableSet tables;
    Origin origin;
};

struct Builder {
    // Takes the tables from the cache, or else builds them.
    FoundTables (*find_tables)(const Definition& definition, const Language& language,
                               const TableKey& key, const BuildOptions& options,
                               Diagnostics& diagnostics);
    MakeBacktracker make_backtracker;
};

const Builder* linked_builder();

}  // namespace plyx::detail
