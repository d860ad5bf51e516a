#include "convert/end_of_input.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

bool pops(const PlannedRule& rule) {
    return !rule.action.moves.empty() && rule.action.moves.back().kind == flex::Move::Kind::pop;
}

// An action that only changes the state leaves the end to that state's rule.
std::optional<std::string> terminal_at_end(std::size_t state, const LexerPlan& plan) {
    for (std::size_t step = 0; step < plan.eof_rules.size(); ++step) {
        const auto rule = std::ranges::find_if(plan.eof_rules, [&](const PlannedRule& each) {
            return each.source.conditions.contains(state);
        });
        if (rule == plan.eof_rules.end()) break;
        if (rule->terminal) return rule->terminal;
        if (!rule->action.returns.values.empty() || rule->action.moves.empty() || pops(*rule))
            break;
        state = rule->action.moves.back().condition;
    }
    return std::nullopt;
}

bool has_push(const LexerPlan& plan) {
    return std::ranges::any_of(plan.rules, [](const PlannedRule& rule) {
        const auto is_push = [](const flex::Obstacle& each) {
            return each.word == "yy_push_state";
        };
        return std::ranges::count(rule.action.moves, flex::Move::Kind::push, &flex::Move::kind) !=
                   0 ||
               std::ranges::any_of(rule.action.obstacles, is_push);
    });
}

}  // namespace

bool leads_to_another_token(const PlannedRule& eof_rule, const LexerPlan& plan) {
    const flex::Action& action = eof_rule.action;
    const bool ends = !eof_rule.terminal && !action.returns.values.empty();
    if (action.moves.empty() || ends || action.reports_error) return false;
    if (!pops(eof_rule))
        return eof_rule.terminal && terminal_at_end(action.moves.back().condition, plan);
    return std::ranges::any_of(plan.eof_rules, [](const PlannedRule& other) {
        return other.terminal && !other.action.reports_error;
    });
}

std::string write_eof_lines(const LexerPlan& plan, const RuleNames& names, Terminals& terminals) {
    std::map<std::optional<std::string>, flex::Conditions> by_terminal;
    for (std::size_t state = 0; state < plan.state_count; ++state) {
        auto terminal = terminal_at_end(state, plan);
        if (!terminal && terminals.used.contains(end_spelling)) terminal = end_spelling;
        by_terminal[terminal].insert(state);
    }
    // To flex, the input may end in any state. In plyx, a pushed one needs `allow`, and so does one
    // that would inherit an insertion.
    if (!has_push(plan) && !terminal_at_end(0, plan)) by_terminal.erase(std::nullopt);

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
