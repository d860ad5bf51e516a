#include "convert/end_of_input.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

using Insertion = std::optional<std::string>;

bool pops(const PlannedRule& rule) {
    return !rule.action.moves.empty() && rule.action.moves.back().kind == flex::Move::Kind::pop;
}

const PlannedRule* eof_rule_of(std::size_t state, const LexerPlan& plan) {
    const auto rule = std::ranges::find_if(plan.eof_rules, [&](const PlannedRule& each) {
        return each.source.conditions.contains(state);
    });
    return rule == plan.eof_rules.end() ? nullptr : &*rule;
}

// An action that only changes the state leaves the end to that state's rule.
Insertion terminal_at_end(std::size_t state, const LexerPlan& plan) {
    for (std::size_t step = 0; step < plan.eof_rules.size(); ++step) {
        const PlannedRule* rule = eof_rule_of(state, plan);
        if (rule == nullptr) break;
        if (rule->terminal) return rule->terminal;
        if (!rule->action.returns.values.empty() || rule->action.moves.empty() || pops(*rule))
            break;
        state = rule->action.moves.back().condition;
    }
    return std::nullopt;
}

flex::Conditions entered_by(flex::Move::Kind kind, const LexerPlan& plan) {
    flex::Conditions states;
    for (const PlannedRule& rule : plan.rules) {
        for (const flex::Move& move : rule.action.moves) {
            if (move.kind == kind) states.insert(move.condition);
        }
    }
    return states;
}

bool has_push(const LexerPlan& plan) {
    return !entered_by(flex::Move::Kind::push, plan).empty() ||
           std::ranges::any_of(plan.rules, [](const PlannedRule& rule) {
               return std::ranges::count(rule.action.obstacles, "yy_push_state",
                                         &flex::Obstacle::word) != 0;
           });
}

// After a pushed state, plyx gives the state below it a turn. So one that is only ever pushed
// leaves to INITIAL what both would insert.
bool leaves_end_to_initial(std::size_t state, const LexerPlan& plan) {
    return state != 0 && entered_by(flex::Move::Kind::push, plan).contains(state) &&
           !entered_by(flex::Move::Kind::begin, plan).contains(state) &&
           terminal_at_end(state, plan) == terminal_at_end(0, plan);
}

}  // namespace

bool leads_to_another_token(const PlannedRule& eof_rule, const LexerPlan& plan) {
    const flex::Action& action = eof_rule.action;
    return eof_rule.terminal && !action.moves.empty() && !action.reports_error && !pops(eof_rule) &&
           terminal_at_end(action.moves.back().condition, plan);
}

bool follows_pushed_states(const PlannedRule& eof_rule, const LexerPlan& plan) {
    if (!eof_rule.terminal || !eof_rule.source.conditions.contains(0)) return false;
    return std::ranges::any_of(entered_by(flex::Move::Kind::push, plan), [&](std::size_t state) {
        const PlannedRule* own = eof_rule_of(state, plan);
        return !leaves_end_to_initial(state, plan) &&
               !(own && (pops(*own) || own->action.reports_error));
    });
}

std::string write_eof_lines(const LexerPlan& plan, const RuleNames& names, Terminals& terminals) {
    std::map<Insertion, flex::Conditions> by_terminal;
    for (std::size_t state = 0; state < plan.state_count; ++state) {
        Insertion terminal = terminal_at_end(state, plan);
        if (!terminal && terminals.used.contains(end_spelling)) terminal = end_spelling;
        by_terminal[terminal && leaves_end_to_initial(state, plan) ? std::nullopt : terminal]
            .insert(state);
    }
    // To flex, the input may end in any state. In plyx, a pushed one needs `allow`.
    if (!has_push(plan)) by_terminal.erase(std::nullopt);

    std::string lines;
    for (const auto& [terminal, states] : by_terminal) {
        std::string list;
        for (const std::size_t state : states) list += ' ' + names.state(state);
        if (states.size() == plan.state_count) list = states.size() == 1 ? "" : " ANY";
        lines += compose("%eof{} -> {}\n", list,
                         terminal ? compose("insert({})", terminals.names.of(*terminal)) : "allow");
        if (terminal) terminals.made.insert(*terminal);
    }
    return lines;
}

}  // namespace plyx::detail::conversion
