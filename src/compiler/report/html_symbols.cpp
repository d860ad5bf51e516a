// The page's rules, lexer states and terminals.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "compiler/report/page.hpp"
#include "compiler/report/written_form.hpp"
#include "frontend/resolve/item_notation.hpp"

namespace plyx::detail {
namespace {

// The cross references at the foot of a symbol's article: the rules that use it, the conflicts that
// it has a part in, and the states that it occurs in. They are kept by the id of the article.
class CrossReferences {
public:
    explicit CrossReferences(Page& page) : page_(page) {
        const ReportSubject& subject = page.subject;
        for (const Alternative& user : subject.definition.alternatives) {
            for_each_item(user.items, [&](const Item& item) {
                if (item.kind == Item::Kind::symbol && !parameter_index(user, item.symbol))
                    users_[page.links.anchor(written_symbol(item.symbol))].insert(user.lhs.text);
            });
        }
        for (std::size_t state = 0; state < subject.states.size(); ++state) {
            for (const auto [id, dot] : subject.states[state].items) {
                const Rule& rule = subject.rule(id);
                add_state(rule.lhs, state);
                if (dot > 0 && rule.rhs[dot - 1].is_terminal()) add_state(rule.rhs[dot - 1], state);
                if (dot < rule.rhs.size() && rule.rhs[dot].is_terminal())
                    add_state(rule.rhs[dot], state);
            }
            // An empty rule is in no kernel.
            for (const StateInfo::Move& move : subject.states[state].moves) {
                if (move.kind == StateInfo::Move::Kind::reduce &&
                    subject.rule(move.target).rhs.empty())
                    add_state(subject.rule(move.target).lhs, state);
            }
        }
        for (std::size_t group = 0; group < page.conflicts.size(); ++group) {
            for (const std::size_t member : page.conflicts[group].group.members)
                add_conflict(group, subject.tables().conflicts[member]);
        }
    }

    std::string html(const std::string& anchor) {
        std::vector<std::string> users;
        for (const std::string_view user : users_[anchor])
            users.push_back(page_.links.symbol(user));
        std::string html = page_.lists.list("Used in", "rule", users);
        html += conflicts_of(anchor);
        return html + page_.lists.states("In", states_[anchor]);
    }

private:
    struct Conflicts {
        std::set<std::size_t> groups, states;
    };

    std::string anchor_of(SymbolId symbol) const {
        return page_.links.anchor(written_name(page_.subject.grammar(), symbol));
    }

    // A conflict concerns its terminal, the token that was read just before it, and the rules that
    // its moves reduce or shift for.
    void add_conflict(std::size_t group, const TableConflict& conflict) {
        const ReportSubject& subject = page_.subject;
        std::set<SymbolId> symbols{conflict.terminal};
        const auto [rule, dot] = subject.states[conflict.state.index].items.front();
        if (dot > 0 && subject.rule(rule).rhs[dot - 1].is_terminal())
            symbols.insert(subject.rule(rule).rhs[dot - 1]);
        for (const RuleId reduced : conflict.reductions)
            symbols.insert(subject.grammar().rules[reduced].lhs);
        if (conflict.shift && page_.conflicts[group].group.shifts) {
            for (const StateInfo::Item item : subject.states[conflict.shift->index].items)
                symbols.insert(subject.rule(item.rule).lhs);
        }
        for (const SymbolId symbol : symbols) {
            Conflicts& conflicts = conflicts_[anchor_of(symbol)];
            conflicts.groups.insert(group);
            conflicts.states.insert(conflict.state.index);
        }
    }

    std::string conflicts_of(const std::string& anchor) {
        const auto& [groups, states] = conflicts_[anchor];
        std::vector<std::string> links;
        links.reserve(groups.size());
        for (const std::size_t group : groups) {
            const Grammar& grammar = page_.subject.grammar();
            const Rule& reduced = grammar.rules[page_.conflicts[group].group.reduced];
            links.push_back(fmt::format("<a class=loser href=#c{}>{}</a>", group,
                                        html_text(plain_rule(grammar, reduced))));
        }
        const std::string html =
            page_.lists.list("<b class=mark>Conflicts</b> with", "rule", links);
        return html + page_.lists.states("Conflicts in", {states.begin(), states.end()});
    }

    void add_state(SymbolId symbol, std::size_t state) {
        auto& states = states_[anchor_of(symbol)];
        if (states.empty() || states.back() != state) states.push_back(state);
    }

    Page& page_;
    std::map<std::string, std::set<std::string_view>> users_;
    std::map<std::string, std::vector<std::size_t>> states_;
    std::map<std::string, Conflicts> conflicts_;
};

std::string lines_article(std::string_view id, std::string_view heading,
                          const std::vector<std::string>& lines) {
    std::string html;
    for (const std::string& line : lines) html += html_text(line) + '\n';
    if (html.empty()) return "";
    return fmt::format("<article id={}><h3>{}</h3><pre>{}</pre></article>\n", id, heading, html);
}

// A rule that `%extend` adds to has a place in each file.
std::string places_html(const WrittenRule& rule) {
    std::set<std::string> files;
    std::string html;
    for (const Alternative* alternative : rule.alternatives) {
        const Place& place = alternative->lhs.place;
        if (files.insert(place.file()).second) html += ' ' + place_html(place);
    }
    return html;
}

std::string rule_article(const Page& page, const WrittenRule& rule, CrossReferences& references) {
    std::string text;
    for (const Alternative* alternative : rule.alternatives)
        text += (text.empty() ? ": " : "| ") + html_text(written_alternative(*alternative)) + '\n';
    const std::string anchor = page.links.anchor(rule.name);
    return fmt::format(
        R"(<article id={} data-name="{}"><h3><code>{}</code>{}{}</h3><div class=wide>{}</div>)"
        "<details class=source><summary>As text</summary><pre>{}</pre></details>{}</article>\n",
        anchor, html_escaped(rule.name), html_text(head_of(*rule.alternatives[0])),
        rule.is_inline ? " <small>%inline</small>" : "", places_html(rule),
        railroad_diagram(rule, page.links), text, references.html(anchor));
}

std::string lexer_state_article(const ReportSubject& subject, LexerStateId id) {
    const LexerState& state = subject.lexicon().states[id];
    std::string html = fmt::format(
        R"(<article id=l{} data-name="{}"><h3>Lexer state <code>{}</code></h3><p>{}</p>)"
        "<div class=wide><table><tr><th>Order<th>Rule<th>Matches<th>Then<th>Where",
        id.index, html_escaped(state.name), html_text(state.name), subject.matching());
    std::size_t order = 0;
    for (const TokenRow& row : subject.token_rows(state)) {
        html +=
            fmt::format("<tr><td class=place>{}<td><code>{}</code><td><code>{}</code><td>{}<td>{}",
                        ++order, html_text(row.name), html_text(row.match), html_text(row.effect),
                        place_html(row.place));
    }
    return html + "</table></div></article>\n";
}

// Returns, for each terminal that has a pattern or is a keyword, the token rules that make it.
std::map<TerminalId, std::string> patterns_html(const Lexicon& lexicon) {
    std::map<TerminalId, std::string> all;
    for (const TokenRule& rule : lexicon.rules) {
        if (rule.kind != TokenRule::Kind::pattern) continue;
        if (rule.terminal)
            all[*rule.terminal] += html_text(fmt::format("{} = {}", rule.name, rule.text)) + '\n';
        for (const Keyword& keyword : rule.keywords) {
            all[keyword.terminal] +=
                html_text(fmt::format("{}, a keyword of {}", in_quotes(keyword.text), rule.name)) +
                '\n';
        }
    }
    for (auto& [terminal, html] : all) html = fmt::format("<pre>{}</pre>", html);
    return all;
}

}  // namespace

std::string rules_html(Page& page) {
    const Definition& definition = page.subject.definition;
    std::string html =
        lines_article("settings", "Settings", setting_lines(definition)) +
        lines_article("precedence", "Precedence <small>later lines bind tighter</small>",
                      precedence_lines(definition));
    CrossReferences references(page);
    for (const WrittenRule& rule : page.subject.rules) html += rule_article(page, rule, references);
    return html;
}

std::string tokens_html(Page& page) {
    const ReportSubject& subject = page.subject;
    std::string html;
    if (subject.definition.has_lexer) {
        for (const LexerStateId id : subject.lexicon().states.ids())
            html += lexer_state_article(subject, id);
    }
    CrossReferences references(page);
    std::map<TerminalId, std::string> patterns = patterns_html(subject.lexicon());
    for (const TerminalId id : subject.listed_terminals()) {
        const std::string name = written_name(subject.grammar(), id);
        const std::string anchor = page.links.anchor(name);
        html += fmt::format(
            R"(<article id={} data-name="{}"><h3>Token <code>{}</code> {}</h3>{}{}</article>)"
            "\n",
            anchor, html_escaped(name), html_text(name),
            place_html(subject.grammar().terminals[id].place), patterns[id],
            references.html(anchor));
    }
    return html;
}

}  // namespace plyx::detail
