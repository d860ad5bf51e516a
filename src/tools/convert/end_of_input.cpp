#include "tools/convert/end_of_input.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail::conversion {
namespace {

using Insertion = std::optional<std::string>;

bool pops(const PlannedRule& rule) {
    return !rule.moves.empty() && rule.moves.back().kind == flex::Move::Kind::pop;
}

const PlannedRule* eof_rule_of(std::size_t state, const LexerPlan& plan) {
    const auto rule = std::ranges::find_if(plan.eof_rules, [&](const PlannedRule& each) {
        return each.source.conditions.contains(state);
    });
    return rule == plan.eof_rules.end() ? nullptr : &*rule;
}

// The `<<EOF>>` rule that makes a token or fails at the end of the input, if there is one. An
// action that only switches the state leaves the end to that state's rule.
const PlannedRule* deciding_rule(std::size_t state, const LexerPlan& plan) {
    for (std::size_t step = 0; step < plan.eof_rules.size(); ++step) {
        const PlannedRule* rule = eof_rule_of(state, plan);
        if (rule == nullptr || rule->terminal || rule->failure) return rule;
        if (rule->moves.empty() || pops(*rule)) break;
        state = rule->moves.back().condition;
    }
    return nullptr;
}

Insertion terminal_at_end(std::size_t state, const LexerPlan& plan) {
    const PlannedRule* rule = deciding_rule(state, plan);
    return rule == nullptr ? std::nullopt : rule->terminal;
}

flex::Conditions entered_by(flex::Move::Kind kind, const LexerPlan& plan) {
    flex::Conditions states;
    for (const PlannedRule& rule : plan.rules) {
        for (const flex::Move& move : rule.moves) {
            if (move.kind == kind) states.insert(move.condition);
        }
    }
    return states;
}

// When the input ends in a pushed state, plyx also follows the `%eof` line of the state below it.
// So a state that is only ever pushed must not insert a token that INITIAL will insert anyway.
bool leaves_end_to_initial(std::size_t state, const LexerPlan& plan) {
    return state != 0 && entered_by(flex::Move::Kind::push, plan).contains(state) &&
           !entered_by(flex::Move::Kind::begin, plan).contains(state) &&
           terminal_at_end(state, plan) == terminal_at_end(0, plan);
}

}  // namespace

bool leads_to_another_token(const PlannedRule& eof_rule, const LexerPlan& plan) {
    return eof_rule.terminal && !eof_rule.moves.empty() && !pops(eof_rule) &&
           terminal_at_end(eof_rule.moves.back().condition, plan);
}

bool follows_pushed_states(const PlannedRule& eof_rule, const LexerPlan& plan) {
    if (!eof_rule.terminal || !eof_rule.source.conditions.contains(0)) return false;
    return std::ranges::any_of(entered_by(flex::Move::Kind::push, plan), [&](std::size_t state) {
        const PlannedRule* own = eof_rule_of(state, plan);
        return !leaves_end_to_initial(state, plan) && !(own && (pops(*own) || own->failure));
    });
}

std::string write_eof_lines(const LexerPlan& plan, const RuleNames& names, Terminals& terminals) {
    std::map<std::string, flex::Conditions> by_outcome;
    for (std::size_t state = 0; state < plan.state_count; ++state) {
        const PlannedRule* rule = deciding_rule(state, plan);
        Insertion terminal = terminal_at_end(state, plan);
        if (!terminal && terminals.used.contains(end_spelling)) terminal = end_spelling;
        std::string outcome = "allow";
        if (rule != nullptr && rule->failure) {
            outcome = compose("fail({})", python_repr(*rule->failure));
        } else if (terminal && !leaves_end_to_initial(state, plan)) {
            outcome = compose("insert({})", terminals.names.of(*terminal));
            terminals.made.insert(*terminal);
        }
        by_outcome[outcome].insert(state);
    }
    // To flex, the input may end in any state. In plyx, only a pushed state needs `allow`.
    if (entered_by(flex::Move::Kind::push, plan).empty()) by_outcome.erase("allow");

    std::string lines;
    for (const auto& [outcome, states] : by_outcome) {
        std::string list;
        for (const std::size_t state : states) list += ' ' + names.state(state);
        if (states.size() == plan.state_count) list = states.size() == 1 ? "" : " ANY";
        lines += compose("%eof{} -> {}\n", list, outcome);
    }
    return lines;
}

}  // namespace plyx::detail::conversion
