// The LR states in the page, linked to each other.
#pragma once

#include "report/markup.hpp"

namespace plyx::detail {

std::string states_html(const ReportSubject& subject, const std::vector<ExplainedGroup>& conflicts,
                        const RuleLinks& links);
std::string state_links(const std::vector<std::size_t>& states);

}  // namespace plyx::detail
