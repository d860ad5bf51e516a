// The warnings that a grammar's tables hold. They are the same for tables that were loaded.
#pragma once

#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

void report_parser_findings(const Grammar& grammar, const ParserTables& tables,
                            Diagnostics& diagnostics);
// Only those of rules that are never reduced, and of precedences that are never used.
void report_idle_parts(const Grammar& grammar, const ParserTables& tables,
                       Diagnostics& diagnostics);

}  // namespace plyx::detail
