#include "tools/convert/lexer_plan.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/peg.hpp"
#include "support/text/wording.hpp"
#include "tools/convert/end_of_input.hpp"
#include "tools/convert/state_idioms.hpp"
#include "tools/convert/usual_path.hpp"
#include "tools/flex/c_idioms.hpp"

namespace plyx::detail::conversion {
namespace {

// A rule whose action is `|` gets the next rule's action. The two become one rule where a single
// pattern can stand for both.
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

flex::Conditions inheriting_states(const flex::Scanner& scanner, const LexerPlan& plan) {
    flex::Conditions states;
    for (std::size_t state = 0; state < scanner.conditions.size(); ++state) {
        const auto is_inherited = [&](const PlannedRule& rule) {
            return !rule.source.conditions.contains(0) || rule.source.conditions.contains(state);
        };
        if (!scanner.conditions[state].is_exclusive &&
            std::ranges::all_of(plan.rules, is_inherited))
            states.insert(state);
    }
    return states;
}

// Without a grammar, any name may be a token's. But among tokens in capitals, a name in lower case
// is a variable that a header declares.
void find_undeclared_variables(std::vector<PlannedRule>& rules) {
    std::vector<flex::Returned*> lower_case_names;
    std::size_t in_capitals = 0;
    for (PlannedRule& rule : rules) {
        for (flex::Path& path : rule.action.paths) {
            const std::string& name = path.returned.text;
            if (path.returned.kind != flex::Returned::Kind::name || !flex::is_c_name(name))
                continue;
            if (flex::is_in_capitals(name)) ++in_capitals;
            if (name == in_lower_case(name)) lower_case_names.push_back(&path.returned);
        }
    }
    if (lower_case_names.size() > in_capitals) return;
    for (flex::Returned* returned : lower_case_names)
        returned->kind = flex::Returned::Kind::variable;
}

// After `yymore()`, `yytext[0]` is the first byte of the earlier match.
void check_first_bytes(LexerPlan& plan, const flex::Scanner& scanner) {
    flex::Conditions joined;
    for (const PlannedRule& rule : plan.rules) {
        if (!rule.has_more) continue;
        if (rule.moves.empty())
            joined.insert(rule.source.conditions.begin(), rule.source.conditions.end());
        if (!rule.moves.empty()) joined.insert(rule.moves.back().condition);
    }
    for (PlannedRule& rule : plan.rules) {
        const auto is_joined = [&](std::size_t state) { return joined.contains(state); };
        const auto returns_first_byte = [](const flex::Path& path) {
            return path.returned.kind == flex::Returned::Kind::first_byte;
        };
        if (std::ranges::any_of(rule.action.paths, returns_first_byte) &&
            std::ranges::any_of(rule.source.conditions, is_joined)) {
            rule.give_up(scanner, "after yymore(), its first character is that of another match");
        }
    }
}

// Adds the doubts that one look at the file settles for all the rules that share them.
void add_todos_of_actions(LexerPlan& plan) {
    std::set<std::string> seen;
    const auto add = [&](const PlannedRule& rule, std::string problem) {
        if (seen.insert(problem).second)
            plan.todos.push_back({rule.source.text, std::move(problem)});
    };
    for (const auto* rules : {&plan.rules, &plan.eof_rules}) {
        for (const PlannedRule& rule : *rules) {
            for (const std::string_view macro : rule.action.conditional_macros)
                add(rule, compose("what the macro {} does depends on an #if", macro));
            for (const flex::Path& path : rule.action.paths) {
                if (path.returned.kind == flex::Returned::Kind::variable && !path.error)
                    add(rule, compose("a rule returns the variable {}", path.returned.text));
            }
            if (rule.failure) continue;
            for (const std::string_view macro : rule.action.outside_macros)
                add(rule,
                    compose("the macro {} is not defined here, and may change the tokens", macro));
        }
    }
    for (const PlannedRule& rule : plan.eof_rules) {
        if (leads_to_another_token(rule, plan))
            add(rule, "a second <<EOF>> rule makes a token after this one, as only `on_eof` can");
    }
}

}  // namespace

void PlannedRule::give_up(const flex::Scanner& scanner, std::string reason) {
    translation = Translation::none;
    terminal.reset();
    keywords.clear();
    moves.clear();
    has_more = false;
    failure = compose("the flex action for this is not translated ({})",
                      file_and_line_of(source.text, scanner));
    notes.clear();
    if (!reason.empty()) notes.push_back(std::move(reason));
}

bool PlannedRule::shares_a_state(const PlannedRule& other) const {
    return std::ranges::any_of(source.conditions, [&](std::size_t state) {
        return other.source.conditions.contains(state);
    });
}

LexerPlan plan_lexer(const flex::Scanner& scanner, const flex::Helpers& helpers,
                     Terminals& terminals) {
    std::vector<PlannedRule> rules;
    for (const auto& sources :
         {with_actions_shared(scanner.rules), implied_rules(scanner, helpers)}) {
        for (const flex::Rule& source : sources)
            rules.push_back(
                {source, read_action(source.action, source.conditions, scanner, helpers)});
    }
    if (!terminals.has_grammar()) find_undeclared_variables(rules);

    LexerPlan plan;
    plan.state_count = scanner.conditions.size();
    plan.has_default_rule = scanner.options.echoes_unmatched && helpers.macro("ECHO") == nullptr;
    for (PlannedRule& rule : rules) {
        follow_usual_path(rule, scanner, terminals);
        (rule.source.pattern ? plan.rules : plan.eof_rules).push_back(std::move(rule));
    }
    translate_saved_states(plan, scanner);
    check_first_bytes(plan, scanner);
    join_collected_text(plan, terminals);
    plan.inheriting = inheriting_states(scanner, plan);
    plan.todos = find_hooks(scanner, helpers);
    add_todos_of_actions(plan);
    return plan;
}

std::string file_and_line_of(std::string_view part, const flex::Scanner& scanner) {
    const Place place = place_of(part, scanner.file);
    return compose("{}:{}", printable(std::filesystem::path(place.file()).filename().string()),
                   place.line());
}

}  // namespace plyx::detail::conversion
