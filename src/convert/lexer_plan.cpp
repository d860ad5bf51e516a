#include "convert/lexer_plan.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "convert/listing.hpp"

namespace plyx::detail::conversion {
namespace {

using flex::Returned;

// A `|` rule joins the next where one pattern can stand for both.
std::vector<flex::Rule> with_actions_shared(std::vector<flex::Rule> rules) {
    std::vector<flex::Rule> joined;
    for (std::size_t i = rules.size(); i-- > 1;) {
        if (rules[i - 1].shares_next_action) rules[i - 1].action = rules[i].action;
    }
    const auto is_plain = [](const flex::Rule& rule) {
        return rule.pattern && rule.pattern->is_plain();
    };
    std::vector<flex::Tree> choices;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (choices.empty()) joined.push_back(rules[i]);
        if (!is_plain(rules[i])) continue;
        choices.push_back(rules[i].pattern->body);
        if (rules[i].shares_next_action && is_plain(rules[i + 1]) &&
            rules[i + 1].conditions == rules[i].conditions) {
            continue;
        }
        if (choices.size() > 1)
            joined.back().pattern->body =
                flex::make_tree({.kind = flex::Expression::Kind::choice, .parts = choices});
        choices.clear();
    }
    return joined;
}

flex::Conditions inheriting_states(const flex::Scanner& scanner) {
    flex::Conditions states;
    for (std::size_t state = 0; state < scanner.conditions.size(); ++state) {
        const auto is_inherited = [&](const flex::Rule& rule) {
            return !rule.pattern || !rule.conditions.contains(0) || rule.conditions.contains(state);
        };
        if (!scanner.conditions[state].is_exclusive &&
            std::ranges::all_of(scanner.rules, is_inherited))
            states.insert(state);
    }
    return states;
}

bool is_ascii_text(const std::string& text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte > 0 && byte < 0x80; });
}

// For `return yytext[0]`. Returns false if the pattern's texts are too many to list.
bool choose_by_first_byte(PlannedRule& rule, Terminals& terminals) {
    if (!rule.source.pattern) return false;
    const flex::Tree& body = rule.source.pattern->body;
    if (const std::string first = flex::bytes_of(body->first);
        first.size() == 1 && is_ascii_text(first)) {
        rule.terminal = quoted_spelling(first);
        return true;
    }
    const auto texts = flex::texts_of(body);
    if (!texts) return false;
    rule.terminal = terminals.placeholder("CHARACTER");
    // Of a rule for any byte, those that no grammar would name stay together.
    const bool is_wide = body->first.count() > body->first.size() / 2;
    for (const std::string& text : *texts) {
        if (text.empty()) continue;
        const std::string terminal = quoted_spelling(text.substr(0, 1));
        const bool is_visible =
            (text[0] >= ' ' && text[0] <= '~') || (text[0] >= '\t' && text[0] <= '\r');
        const bool is_wanted =
            !is_wide || (terminals.has_grammar() ? terminals.known.contains(terminal) : is_visible);
        if (is_wanted && is_ascii_text(text)) rule.keywords[text] = terminal;
        if (!is_ascii_text(text) && terminals.known.contains(terminal)) return false;
    }
    return true;
}

// Each terminal that the action may return, or "" for one that cannot be known.
std::vector<std::string> candidates_of(PlannedRule& rule, Terminals& terminals) {
    std::vector<std::string> candidates;
    const std::vector<Returned>& values = rule.action.returns.values;
    for (const auto& [kind, text] : values) {
        std::string terminal;
        if (kind == Returned::Kind::name) terminal = terminals.named_in_c(text).value_or("");
        if (kind == Returned::Kind::character) terminal = quoted_spelling(text);
        if (kind == Returned::Kind::end_of_input) terminal = end_spelling;
        if (kind == Returned::Kind::first_byte && values.size() == 1 &&
            choose_by_first_byte(rule, terminals))
            terminal = *rule.terminal;
        if (std::ranges::count(candidates, terminal) == 0) candidates.push_back(terminal);
    }
    return candidates;
}

// Where the action chooses among several, the rule makes one that no production takes: a parse
// then fails at this token, and does not go wrong silently.
std::string sole_terminal(std::vector<std::string> candidates, Terminals& terminals) {
    std::erase(candidates, end_spelling);
    if (candidates.empty()) return terminals.placeholder("END_OF_INPUT");
    if (std::ranges::count(candidates, "") != 0) return terminals.placeholder("UNTRANSLATED");
    if (candidates.size() == 1) return candidates[0];
    // In an input without errors, only a terminal that the grammar uses can come.
    std::erase_if(candidates,
                  [&](const std::string& each) { return !terminals.used.contains(each); });
    return candidates.size() == 1 ? candidates[0] : terminals.placeholder("UNTRANSLATED");
}

void choose_terminal(PlannedRule& rule, const std::vector<std::string>& candidates,
                     Terminals& terminals) {
    const bool is_eof_rule = !rule.source.pattern;
    const bool just_ends = candidates.empty() || candidates == std::vector{end_spelling};
    if (just_ends && (rule.action.stops_program || (is_eof_rule && rule.action.reports_error))) {
        rule.terminal = terminals.placeholder("INVALID");
    } else if (!candidates.empty() && !(is_eof_rule && just_ends)) {
        rule.terminal = sole_terminal(candidates, terminals);
        if (candidates != std::vector{*rule.terminal}) rule.action.returns.is_whole = false;
    }
}

// Such a rule is better left out than made to drop its match in silence.
bool only_reports_a_byte(const LexerPlan& plan, std::size_t index) {
    const PlannedRule& rule = plan.rules[index];
    const flex::Pattern& pattern = *rule.source.pattern;
    const flex::Action& action = rule.action;
    const auto texts = flex::texts_of(pattern.body);
    if (!action.reports_error || !action.returns.values.empty() || !action.moves.empty() ||
        !action.obstacles.empty() || !pattern.is_plain() || !texts ||
        texts->size() != pattern.body->alone.count()) {
        return false;
    }
    const flex::Conditions& states = rule.source.conditions;
    const auto inherits = [&](std::size_t state) { return plan.inheriting.contains(state); };
    if (!states.contains(0) && std::ranges::any_of(states, inherits)) return false;
    return std::ranges::none_of(
        std::span(plan.rules).subspan(index + 1), [&](const PlannedRule& later) {
            return later.shares_a_state(rule) &&
                   (later.source.pattern->body->alone & pattern.body->alone).any();
        });
}

}  // namespace

bool PlannedRule::shares_a_state(const PlannedRule& other) const {
    return std::ranges::any_of(source.conditions, [&](std::size_t state) {
        return other.source.conditions.contains(state);
    });
}

LexerPlan plan_lexer(const flex::Scanner& scanner, Terminals& terminals, Diagnostics& warnings) {
    const flex::Helpers helpers(scanner);
    LexerPlan plan;
    plan.inheriting = inheriting_states(scanner);
    plan.state_count = scanner.conditions.size();
    for (const flex::Rule& source : with_actions_shared(scanner.rules)) {
        PlannedRule rule{source, read_action(source, scanner, helpers)};
        choose_terminal(rule, candidates_of(rule, terminals), terminals);
        (source.pattern ? plan.rules : plan.eof_rules).push_back(std::move(rule));
    }
    for (std::size_t i = 0; i < plan.rules.size(); ++i) {
        if (only_reports_a_byte(plan, i)) plan.rules[i].form = PlannedRule::Form::illegal;
    }
    list_omissions(scanner, helpers, plan, terminals, warnings);
    return plan;
}

}  // namespace plyx::detail::conversion
