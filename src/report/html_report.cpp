// The report as one page. Each thing that the search can find is an `article`.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "report/html_states.hpp"
#include "report/markup.hpp"

namespace plyx::detail {
namespace {

std::string place_html(const Place& place) {
    return place.document ? "<small>" + html_text(place.file_and_line()) + "</small>" : "";
}

// A grid with the sentence in its last row, and each rule as a bar over what it derives.
std::string derivation_html(const ReportSubject& subject, const Derivation& derivation,
                            const RuleLinks& links) {
    const auto& nodes = derivation.nodes;
    const std::size_t last_row = std::ranges::max(nodes, {}, &Derivation::Node::depth).depth + 2;
    std::string html;
    std::size_t column = 1;
    std::vector<std::pair<const Derivation::Node*, std::size_t>> open;  // with their first columns
    const auto add_leaf = [&](std::size_t depth, std::string_view style, const std::string& text) {
        html += fmt::format(R"(<span class="{}" style="grid-area:{}/{}/{}">{}</span>)", style,
                            depth + 1, column++, last_row, text);
    };
    const auto close_down_to = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back()) {
            const auto [node, first] = open.back();
            if (first == column) add_leaf(node->depth + 1, "leaf empty", "ε");
            html += fmt::format(
                R"(<span class=node style="grid-area:{}/{}/auto/{}">{}{}</span>)", node->depth + 1,
                first, column, links.symbol(node->symbol),
                node->rule && subject.rule(*node->rule).place.document
                    ? fmt::format(R"( <small title="{}">:{}</small>)",
                                  html_text(subject.rule(*node->rule).place.file_and_line()),
                                  subject.rule(*node->rule).place.line())
                    : "");
        }
    };
    for (const Derivation::Node& node : nodes) {
        close_down_to(node.depth);
        if (node.is_leaf()) {
            add_leaf(node.depth, node.symbol == "•" ? "leaf mark" : "leaf",
                     links.symbol(node.symbol));
        } else {
            open.emplace_back(&node, column);
        }
    }
    close_down_to(0);
    return "<div class=wide><div class=tree>" + html + "</div></div>";
}

std::string diagnostic_html(const Diagnostic& warning) {
    std::string html =
        fmt::format("<h3>{} <small>{}:{}</small></h3><ul>", html_message(warning.message),
                    html_text(warning.file), warning.line);
    for (const std::string& note : warning.notes) html += "<li>" + html_message(note);
    return html + "</ul>";
}

std::string conflicts_html(const ReportSubject& subject,
                           const std::vector<ExplainedGroup>& conflicts, const RuleLinks& links) {
    std::string html;
    for (const ExplainedGroup& group : conflicts) {
        html += fmt::format("<article id=c{} class=conflict>{}<p>{}</p><div class=pair>",
                            &group - conflicts.data(), diagnostic_html(group.warning),
                            group.example.ambiguous ? "One sentence has two derivations:"
                                                    : "An example of each move:");
        for (std::size_t side = 0; side < 2; ++side) {
            html += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>",
                                html_message(group.captions[side]),
                                derivation_html(subject, group.example.derivations[side], links));
        }
        html += "</div><p class=links>In state " + state_links(group.states) + "</p></article>\n";
    }
    return html;
}

std::string rules_html(const ReportSubject& subject, const std::vector<WrittenRule>& rules,
                       const RuleLinks& links) {
    std::string html;
    for (const std::string& line : subject.precedence_lines()) html += html_text(line) + '\n';
    if (!html.empty())
        html = "<article><h3>Precedence <small>later lines bind tighter</small></h3><pre>" + html +
               "</pre></article>\n";

    std::map<std::string_view, std::set<std::string_view>> users;
    for (const Alternative& alternative : subject.definition.alternatives) {
        for (std::vector<const Sequence*> todo{&alternative.items}; !todo.empty();) {
            const Sequence& items = *todo.back();
            todo.pop_back();
            for (const Item& item : items) {
                if (!item.symbol.quoted) users[item.symbol.text].insert(alternative.lhs.text);
                todo.insert(todo.end(), {&item.operand, &item.separator});
                for (const Sequence& choice : item.choices) todo.push_back(&choice);
            }
        }
    }
    for (const WrittenRule& rule : rules) {
        html +=
            fmt::format("<article id={}><h3><code>{}</code> {}</h3><div class=wide>{}</div>",
                        links.anchor(rule.name), html_text(rule.name),
                        place_html(rule.alternatives[0]->lhs.place), railroad_diagram(rule, links));
        html += "<details><summary>As text</summary><pre>";
        for (const Alternative* alternative : rule.alternatives)
            html += (alternative == rule.alternatives[0] ? ": " : "| ") +
                    html_text(written_alternative(*alternative)) + '\n';
        html += "</pre></details>";
        std::string used;
        for (const std::string_view user : users[rule.name]) used += ' ' + links.symbol(user);
        html += (used.empty() ? "" : "<p class=links>Used in" + used + "</p>") + "</article>\n";
    }
    return html;
}

std::string tokens_html(const ReportSubject& subject) {
    if (!subject.definition.has_lexer) return "";
    std::string html;
    for (const LexerState& state : subject.lexicon().states) {
        html += fmt::format(
            "<article><h3>Lexer state <code>{}</code></h3><p>{}</p><div "
            "class=wide><table><tr><th>Order<th>Rule<th>Matches<th>Then<th>Where",
            html_text(state.name), subject.matching());
        std::size_t order = 0;
        for (const TokenRow& row : subject.token_rows(state)) {
            html += fmt::format("<tr><td>{}<td><code>{}</code><td><code>{}</code><td>{}<td>{}",
                                ++order, html_text(row.name), html_text(row.match),
                                html_text(row.effect), place_html(row.place));
        }
        html += "</table></div></article>\n";
    }
    return html;
}

}  // namespace

std::string html_report(const ReportSubject& subject,
                        const std::vector<ExplainedGroup>& conflicts) {
    const std::vector<WrittenRule> rules = subject.written_rules();
    const RuleLinks links(rules);
    std::string warnings;
    for (const Diagnostic& warning : subject.other_warnings())
        warnings += "<article>" + diagnostic_html(warning) + "</article>\n";

    std::string menu;
    std::string body;
    const auto add_section = [&](std::string_view id, std::string_view title,
                                 const std::string& html) {
        if (html.empty()) return;
        menu += fmt::format("<a href=#{}>{}</a>", id, title);
        body += fmt::format("<section id={}><h2>{}</h2>\n{}</section>\n", id, title, html);
    };
    add_section("conflicts", "Conflicts", conflicts_html(subject, conflicts, links));
    add_section("warnings", "Warnings", warnings);
    add_section("rules", "Rules", rules_html(subject, rules, links));
    add_section("tokens", "Tokens", tokens_html(subject));
    add_section("states", "States", states_html(subject, conflicts, links));

    const std::string title = std::filesystem::path(subject.definition.place.file()).filename();
    return fmt::format(R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}: grammar report</title>
<style>{1}</style>
<header><h1>{0}</h1><nav>{2}</nav><input id=search type=search placeholder="Press / to search" aria-label=Search></header>
<main><p>{3} <output id=found></output></p>
{4}</main>
<script>{5}</script>
</html>
)",
                       html_text(title), report_style, menu, subject.counts(), body, report_script);
}

}  // namespace plyx::detail
