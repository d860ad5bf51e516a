// The seam between the two libraries. `builder/` fills it in libplyx, and `no_builder/` leaves it
// empty in the runtime.
#pragma once

#include "api/built.hpp"

namespace plyx::detail {

struct Definition;

struct FoundTables {
    TableSet tables;
    Origin origin;
};

struct Builder {
    BuildFromLog build_from_log;
    // From the cache, or else built.
    FoundTables (*find_tables)(const Definition& definition, const Language& language,
                               const TableKey& key, const BuildOptions& options,
                               Diagnostics& diagnostics);
    MakeBacktracker make_backtracker;
};

const Builder* linked_builder();

// What a build says that needs a builder, and has none.
void report_no_tables(const Place& place, const BuildOptions& options, Diagnostics& diagnostics);

}  // namespace plyx::detail
