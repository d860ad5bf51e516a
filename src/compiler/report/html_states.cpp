// The page's LR states, linked to each other and to their conflicts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "compiler/report/page.hpp"

namespace plyx::detail {
namespace {

using MoveKind = StateInfo::Move::Kind;

// What is in conflict in one state.
struct StateConflicts {
    std::set<std::string> tokens;
    std::set<RuleId> losers;
    // The terminals on which a rule loses, by the group of conflicts and that rule.
    std::map<std::pair<std::size_t, RuleId>, std::vector<std::string>> lost_on;
};

std::string marked(const std::string& html) {
    return "<b class=mark>" + html + "</b>";
}

std::map<std::size_t, StateConflicts> conflicts_by_state(const Page& page) {
    std::map<std::size_t, StateConflicts> all;
    for (std::size_t index = 0; index < page.conflicts.size(); ++index) {
        const ConflictGroup& group = page.conflicts[index].group;
        for (const std::size_t member : group.members) {
            const TableConflict& conflict = page.subject.tables().conflicts[member];
            const std::string token = written_name(page.subject.grammar(), conflict.terminal);
            const std::span<const RuleId> rules = conflict.reductions;
            StateConflicts& conflicts = all[conflict.state.index];
            conflicts.tokens.insert(token);
            for (const RuleId loser : group.shifts ? rules.first(1) : rules.subspan(1)) {
                conflicts.losers.insert(loser);
                conflicts.lost_on[{index, loser}].push_back(marked(html_text(token)));
            }
        }
    }
    return all;
}

std::string item_html(const Page& page, StateInfo::Item item, const StateConflicts& conflicts) {
    const Grammar& grammar = page.subject.grammar();
    const Rule& rule = page.subject.rule(item.rule);
    std::string html = page.links.symbol(written_name(grammar, rule.lhs)) + " :";
    for (std::size_t i = 0; i <= rule.rhs.size(); ++i) {
        if (i == item.dot) html += " •";
        if (i == rule.rhs.size()) break;
        const std::string name = written_name(grammar, rule.rhs[i]);
        const bool is_in_conflict = i == item.dot && conflicts.tokens.contains(name);
        html += ' ' + (is_in_conflict ? marked(html_text(name)) : html_text(name));
    }
    const bool loses = item.dot == rule.rhs.size() && conflicts.losers.contains(RuleId(item.rule));
    return (loses ? "<span class=loser>" + html + "</span>" : html) + '\n';
}

std::string losses_html(Page& page, const StateConflicts& conflicts) {
    const Grammar& grammar = page.subject.grammar();
    std::string html;
    for (const auto& [loss, tokens] : conflicts.lost_on) {
        html += page.lists.list(
            fmt::format("<a class=mark href=#c{}>Conflict:</a> {} <code class=loser>{}</code> on",
                        loss.first,
                        grammar.algorithm == Algorithm::glr ? "also reduces" : "does not reduce",
                        html_text(plain_rule(grammar, grammar.rules[loss.second]))),
            "token", tokens);
    }
    return html;
}

std::string moves_html(Page& page, std::size_t state, const StateConflicts& conflicts) {
    const auto name_html = [&](std::string_view symbol) {
        const std::string& name = page.subject.written(symbol);
        return conflicts.tokens.contains(name) ? marked(html_text(name)) : html_text(name);
    };
    std::vector<std::string> shifts;
    std::vector<std::string> gotos;
    std::string others;
    for (const auto& [kind, target, symbols] : page.subject.move_rows(state)) {
        if (kind == MoveKind::shift || kind == MoveKind::go_to) {
            (kind == MoveKind::shift ? shifts : gotos)
                .push_back(fmt::format("<a href=#s{0}>{1}→{0}</a>", target, name_html(symbols[0])));
            continue;
        }
        const std::string move =
            kind == MoveKind::error
                ? "Error"
                : fmt::format(
                      "Reduce <code>{}</code>",
                      html_text(plain_rule(page.subject.grammar(), page.subject.rule(target))));
        std::vector<std::string> names;
        names.reserve(symbols.size());
        for (const std::string_view symbol : symbols) names.push_back(name_html(symbol));
        others += names.empty() ? "<p class=links>" + move + " by default</p>"
                                : page.lists.list(move + " on", "token", names);
    }
    const std::string first = page.lists.list("Shift", "token", shifts) + others;
    return first + page.lists.list("Go on after", "rule", gotos);
}

}  // namespace

std::string states_html(Page& page) {
    const std::vector<StateInfo>& states = page.subject.states;
    std::vector<std::vector<std::size_t>> sources(states.size());
    for (std::size_t state = 0; state < states.size(); ++state) {
        for (const StateInfo::Move& move : states[state].moves) {
            if (move.kind == MoveKind::shift || move.kind == MoveKind::go_to)
                sources[move.target].push_back(state);
        }
    }
    std::map<std::size_t, StateConflicts> by_state = conflicts_by_state(page);
    std::string html;
    for (std::size_t state = 0; state < states.size(); ++state) {
        const StateConflicts& conflicts = by_state[state];
        html += fmt::format("<article id=s{0} data-name={0}{1}><h3>State {0}</h3><pre>", state,
                            conflicts.tokens.empty() ? "" : " class=conflict");
        for (const StateInfo::Item item : states[state].items)
            html += item_html(page, item, conflicts);
        html += "</pre>" + losses_html(page, conflicts);
        html += moves_html(page, state, conflicts);
        html += page.lists.states("From", sources[state]) + "</article>\n";
    }
    return html;
}

}  // namespace plyx::detail
