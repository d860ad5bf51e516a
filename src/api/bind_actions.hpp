// Decides what each reduction does to the values, so that the driver has nothing left to check.
#pragma once

#include "api/spec_data.hpp"
#include "runtime/parser/program.hpp"
#include "runtime/values/type_check.hpp"

namespace plyx::detail {

// The result points into `grammar`, and may be run only if no error was reported.
RuleSemantics bind_actions(const SpecCode& spec, const Grammar& grammar,
                           const TokenSemantics& tokens, const WantedResult& result,
                           Diagnostics& diagnostics);

// Lists in order the rules whose reduction may run an action that takes a Control.
std::vector<std::uint32_t> find_rules_with_control(const SpecCode& spec, const Grammar& grammar);

}  // namespace plyx::detail
