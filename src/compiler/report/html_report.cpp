// The report as one page.
#include <fmt/format.h>

#include <filesystem>

#include "compiler/report/page.hpp"

namespace plyx::detail {

std::string html_report(const ReportSubject& subject,
                        const std::vector<ExplainedGroup>& conflicts) {
    Page page{subject, conflicts};
    std::string menu;
    std::string body;
    const auto add_section = [&](std::string_view id, std::string_view title,
                                 const std::string& html) {
        if (html.empty()) return;
        menu += fmt::format("<a href=#{}>{}</a>", id, title);
        body += fmt::format("<section id={}><h2>{}</h2>\n{}</section>\n", id, title, html);
    };
    add_section("conflicts", "Conflicts", conflicts_html(page));
    add_section("warnings", "Warnings", warnings_html(page));
    add_section("rules", "Rules", rules_html(page));
    add_section("tokens", "Tokens", tokens_html(page));
    add_section("states", "States", states_html(page));

    std::string errors;
    for (const Diagnostic& error : subject.inspection.errors) {
        errors += fmt::format("<p class=mark>Error: {}</p>", page.links.message(error.message));
    }
    const std::string title =
        std::filesystem::path(subject.definition.place.file()).filename().string();
    return fmt::format(R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}: grammar report</title>
<style>{1}</style>
<header><h1>{0}</h1><nav>{2}</nav><input id=search type=search placeholder="Press / to search" aria-label=Search autocomplete=off></header>
<main><p>{3} <output id=found></output></p>{4}
<div id=results></div><button id=more hidden>Show more</button>
{5}</main>
{6}
<script>{7}</script>
</html>
)",
                       html_escaped(title), report_style, menu, subject.counts(), errors, body,
                       page.lists.store(), report_script);
}

}  // namespace plyx::detail
