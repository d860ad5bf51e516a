// The page's conflicts with their derivations, and its other warnings.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/report/page.hpp"
#include "frontend/warnings/conflict_wording.hpp"

namespace plyx::detail {
namespace {

std::string node_html(const Page& page, const Derivation::Node& node) {
    std::string name = page.links.symbol(node.symbol);
    if (!node.rule || !page.subject.rule(*node.rule).place.document) return name;
    const Place& place = page.subject.rule(*node.rule).place;
    return fmt::format(R"({} <small class=place title="{}">:{}</small>)", name,
                       html_escaped(place.file_and_line()), place.line());
}

// Draws a derivation as a grid, with the sentence in its last row, and each rule as a bar over what
// it derives.
std::string derivation_html(const Page& page, const Derivation& derivation) {
    const auto& nodes = derivation.nodes;
    const std::size_t last_row = std::ranges::max(nodes, {}, &Derivation::Node::depth).depth + 2;
    std::string html;
    std::size_t column = 1;
    std::vector<std::pair<const Derivation::Node*, std::size_t>> open;  // with their first columns
    const auto add_leaf = [&](std::size_t depth, std::string_view style, const std::string& text) {
        html +=
            fmt::format(R"(<span class="{}" style="grid-area:{}/{}/{}"><span>{}</span></span> )",
                        style, depth + 1, column++, last_row, text);
    };
    const auto close_down_to = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back()) {
            const auto [node, first] = open.back();
            if (first == column) add_leaf(node->depth + 1, "leaf empty", "ε");
            html += fmt::format(
                R"(<span class=node style="grid-area:{}/{}/auto/{}"><span>{}</span></span> )",
                node->depth + 1, first, column, node_html(page, *node));
        }
    };
    for (const Derivation::Node& node : nodes) {
        close_down_to(node.depth);
        if (node.is_leaf()) {
            add_leaf(node.depth, node.symbol == "•" ? "leaf mark" : "leaf",
                     page.links.symbol(node.symbol));
        } else {
            open.emplace_back(&node, column);
        }
    }
    close_down_to(0);
    return "<div class=wide><div class=tree>" + html + "</div></div>";
}

std::string diagnostic_html(const Links& links, const Diagnostic& warning) {
    std::string html = fmt::format("<h3>{} {}</h3><ul>", links.message(warning.message),
                                   links.message(fmt::format("{}:{}", warning.file, warning.line)));
    for (const std::string& note : warning.notes) html += "<li>" + links.message(note);
    return html + "</ul>";
}

// A warning names only its first terminals. Its "16 more" becomes a button that shows the rest.
std::string with_all_terminals(const Page& page, const ConflictGroup& group, std::string html) {
    if (group.terminals.size() <= most_named_terminals) return html;
    std::vector<std::string> rest;
    for (const TerminalId id : group.terminals)
        rest.push_back(html_text(written_name(page.subject.grammar(), id)));
    rest.erase(rest.begin(), rest.begin() + most_named_terminals);
    const std::string brief = fmt::format(" and {} more", rest.size());
    const std::string whole = fmt::format("<button class=rest>{}</button><span hidden>, {}</span>",
                                          brief, fmt::join(rest, ", "));
    for (std::size_t at = 0; (at = html.find(brief, at)) != std::string::npos; at += whole.size())
        html.replace(at, brief.size(), whole);
    return html;
}

// A group may cover several operators, and its warning cites the rule of only one. This lists the
// others.
std::string other_rules_html(const Page& page, const ExplainedGroup& explained) {
    const Grammar& grammar = page.subject.grammar();
    std::set<RuleOrigin> origins{origin_of(page.subject.rule(explained.example.conflict.rules[0]))};
    std::string html;
    for (const RuleId id : explained.group.reductions) {
        const Rule& rule = grammar.rules[id];
        if (!explained.group.shifts || !origins.insert(origin_of(rule)).second) continue;
        html += fmt::format("<li>{} {}", page.links.code(written_rule(grammar, rule)),
                            place_html(rule.place));
    }
    return html.empty()
               ? ""
               : "<details><summary>The other rules</summary><ul>" + html + "</ul></details>";
}

}  // namespace

std::string conflicts_html(Page& page) {
    std::string html;
    for (const ExplainedGroup& explained : page.conflicts) {
        html += fmt::format("<article id=c{} class=conflict>{}{}<p>{}</p><div class=pair>",
                            &explained - page.conflicts.data(),
                            with_all_terminals(page, explained.group,
                                               diagnostic_html(page.links, explained.warning)),
                            other_rules_html(page, explained),
                            explained.example.ambiguous ? "One sentence has two derivations:"
                                                        : "An example of each move:");
        for (std::size_t side = 0; side < 2; ++side) {
            html += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>",
                                page.links.message(explained.captions[side]),
                                derivation_html(page, explained.example.derivations[side]));
        }
        html += "</div>" + page.lists.states("In", explained.states) + "</article>\n";
    }
    return html;
}

std::string warnings_html(const Page& page) {
    std::string html;
    std::size_t count = 0;
    for (const Diagnostic& warning : page.subject.parser.warnings()) {
        if (is_about_conflicts(warning)) continue;
        html += fmt::format("<article id=w{}>{}</article>\n", count++,
                            diagnostic_html(page.links, warning));
    }
    return html;
}

}  // namespace plyx::detail
