// The sections of the HTML report. Each thing that the search can find is an `article` with an id.
// A search for its `data-name` puts it first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/report/folded_lists.hpp"
#include "compiler/report/markup.hpp"

namespace plyx::detail {

struct Page {
    const ReportSubject& subject;
    const std::vector<ExplainedGroup>& conflicts;
    Links links{subject};
    FoldedLists lists = {};
};

std::string conflicts_html(Page& page);
std::string warnings_html(const Page& page);
std::string rules_html(Page& page);
std::string tokens_html(Page& page);
std::string states_html(Page& page);

extern const std::string_view report_style;
extern const std::string_view report_script;

}  // namespace plyx::detail
