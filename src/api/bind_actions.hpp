// Decides what each reduction does to the values, so that the driver has nothing left to check.
#pragma once

#include "api/spec_data.hpp"
#include "parse/program.hpp"
#include "values/type_check.hpp"

namespace plyx::detail {

// The result points into `grammar`, and is fit to run only if no error was reported.
RuleSemantics bind_actions(const SpecCode& spec, const Grammar& grammar,
                           const TokenSemantics& tokens, const WantedResult& result,
                           Diagnostics& diagnostics);

}  // namespace plyx::detail
