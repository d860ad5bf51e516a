// flex's `<<EOF>>` rules, as `%eof` lines.
#pragma once

#include <string>

#include "tools/convert/lexer_plan.hpp"
#include "tools/convert/rule_names.hpp"

namespace plyx::detail::conversion {

// Whether flex may run a second `<<EOF>>` rule after this one, whose token `%eof` does not make.
bool leads_to_another_token(const PlannedRule& eof_rule, const LexerPlan& plan);
// Whether `%eof` makes this rule's token after a pushed state in which flex would have stopped.
bool follows_pushed_states(const PlannedRule& eof_rule, const LexerPlan& plan);

std::string write_eof_lines(const LexerPlan& plan, const RuleNames& names, Terminals& terminals);

}  // namespace plyx::detail::conversion
