#include "report/html_states.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>

namespace plyx::detail {
namespace {

using MoveKind = StateInfo::Move::Kind;

// A large grammar has a million moves. A long list stays out of the document until it is opened,
// and is stored in runs, which most states share with others.
class FoldedLists {
public:
    std::string list(std::string_view label, const std::vector<std::string>& entries) {
        constexpr std::size_t most_shown = 24;
        if (entries.empty()) return "";
        if (entries.size() <= most_shown)
            return fmt::format("<p class=links>{} {}</p>", label, fmt::join(entries, " "));
        std::string ids;
        std::string run;
        for (const std::string& entry : entries) {
            run += entry + ' ';
            // Where a run ends depends on its text alone, so that lists which differ share the
            // rest.
            if (!ends_run(entry) && &entry != &entries.back()) continue;
            const auto [known, is_new] = ids_.emplace(run, ids_.size());
            if (is_new) runs_ += run + '\n';
            ids += fmt::format("{}{}", ids.empty() ? "" : " ", known->second);
            run.clear();
        }
        return fmt::format(
            R"(<details class=links data-runs="{}"><summary>{} {}…</summary></details>)", ids,
            label, entries.size());
    }

    // The user's text in it is escaped, so nothing can end the element.
    std::string store() const { return "<script id=runs type=text/plain>" + runs_ + "</script>"; }

private:
    static bool ends_run(std::string_view entry) {
        unsigned sum = 0;
        for (const unsigned char byte : entry) sum += byte;
        return sum % 31 == 0;
    }

    std::unordered_map<std::string, std::size_t> ids_;
    std::string runs_;
};

std::string state_link(std::size_t state) {
    return fmt::format("<a href=#s{0}>{0}</a>", state);
}

std::string item_html(const ReportSubject& subject, const RuleLinks& links, StateInfo::Item item) {
    const Rule& rule = subject.rule(item.rule);
    std::string html = links.symbol(subject.grammar().name(rule.lhs)) + " :";
    for (std::size_t i = 0; i <= rule.rhs.size(); ++i) {
        if (i == item.dot) html += " •";
        if (i < rule.rhs.size()) html += ' ' + html_text(subject.grammar().name(rule.rhs[i]));
    }
    return html + '\n';
}

std::string moves_html(const ReportSubject& subject, std::size_t state, FoldedLists& lists) {
    std::vector<std::string> shifts;
    std::vector<std::string> gotos;
    std::string others;
    for (const auto& [kind, target, symbols] : subject.move_rows(state)) {
        if (kind == MoveKind::shift || kind == MoveKind::go_to) {
            (kind == MoveKind::shift ? shifts : gotos)
                .push_back(fmt::format("<a href=#s{0}>{1}→{0}</a>", target, html_text(symbols[0])));
            continue;
        }
        const std::string move =
            kind == MoveKind::error
                ? "Error"
                : fmt::format("Reduce <code>{}</code>",
                              html_text(plain_rule(subject.grammar(), subject.rule(target))));
        std::vector<std::string> names;
        names.reserve(symbols.size());
        for (const std::string_view symbol : symbols) names.push_back(html_text(symbol));
        others += names.empty() ? "<p class=links>" + move + " by default</p>"
                                : lists.list(move + " on", names);
    }
    const std::string first = lists.list("Shift", shifts) + others;
    return first + lists.list("Go to", gotos);
}

}  // namespace

std::string state_links(const std::vector<std::size_t>& states) {
    std::string html;
    for (const std::size_t state : states) html += state_link(state) + ' ';
    return html;
}

std::string states_html(const ReportSubject& subject, const std::vector<ExplainedGroup>& conflicts,
                        const RuleLinks& links) {
    if (subject.states.empty()) return "";
    std::vector<std::vector<std::string>> sources(subject.states.size());
    for (std::size_t state = 0; state < subject.states.size(); ++state) {
        for (const StateInfo::Move& move : subject.states[state].moves) {
            if (move.kind == MoveKind::shift || move.kind == MoveKind::go_to)
                sources[move.target].push_back(state_link(state));
        }
    }
    std::vector<std::string> badges(subject.states.size());
    for (std::size_t group = 0; group < conflicts.size(); ++group) {
        for (const std::size_t state : conflicts[group].states)
            badges[state] += fmt::format(" <a class=mark href=#c{}>conflict</a>", group);
    }

    FoldedLists lists;
    std::string html;
    for (std::size_t state = 0; state < subject.states.size(); ++state) {
        html += fmt::format("<article id=s{0}{1}><h3>State {0}{2}</h3><pre>", state,
                            badges[state].empty() ? "" : " class=conflict", badges[state]);
        for (const StateInfo::Item item : subject.states[state].items)
            html += item_html(subject, links, item);
        html += "</pre>" + moves_html(subject, state, lists);
        html += lists.list("From", sources[state]) + "</article>\n";
    }
    return html + lists.store();
}

}  // namespace plyx::detail
