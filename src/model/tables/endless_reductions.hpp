// Whether LR tables always come to read the next token.
#pragma once

#include <set>

#include "model/tables/parser_tables.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

// The rules that the tables could reduce for ever.
struct ReductionLoops {
    std::set<RuleId> all;
    std::set<RuleId> closing;  // the last of each loop
};

ReductionLoops find_reduction_loops(const Grammar& grammar, const ParserTables& tables);

// Reports the rules by which the tables could reduce for ever.
void check_reductions_end(const Grammar& grammar, const ParserTables& tables,
                          Diagnostics& diagnostics);

}  // namespace plyx::detail
