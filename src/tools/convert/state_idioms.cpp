#include "tools/convert/state_idioms.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "support/text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

using flex::Conditions;
using flex::Move;
using MoveKind = flex::Move::Kind;

bool overlap(const Conditions& a, const Conditions& b) {
    return std::ranges::any_of(a, [&](std::size_t state) { return b.contains(state); });
}

bool is_save(const Move& move) {
    return move.kind == MoveKind::save_current || move.kind == MoveKind::save_named;
}

// The state that a rule's last move enters by name.
std::optional<std::size_t> target_of(const PlannedRule& rule) {
    if (rule.moves.empty()) return std::nullopt;
    const Move& last = rule.moves.back();
    const bool names_state = last.kind == MoveKind::begin || last.kind == MoveKind::push;
    return names_state ? std::optional(last.condition) : std::nullopt;
}

// One variable that holds a start condition.
class SavedState {
public:
    SavedState(std::string variable, const std::vector<PlannedRule*>& rules)
        : variable_(std::move(variable)), rules_(rules) {
        for (const PlannedRule* rule : rules_) {
            if (restores(*rule))
                inside_.insert(rule->source.conditions.begin(), rule->source.conditions.end());
        }
        for (std::size_t before = 0; std::exchange(before, inside_.size()) != inside_.size();) {
            for (const PlannedRule* rule : rules_) {
                if (!saves(*rule) && enters(*rule))
                    inside_.insert(rule->source.conditions.begin(), rule->source.conditions.end());
            }
        }
    }

    bool restores(const PlannedRule& rule) const {
        return std::ranges::count(rule.moves, Move{MoveKind::restore, 0, variable_}) != 0;
    }

    bool acts_as_stack() const {
        const auto fits = [&](const PlannedRule* rule) {
            if (rule->action.assigned.contains(variable_)) return false;
            if (restores(*rule)) return rule->moves.size() == 1;
            if (!saves(*rule)) return !enters(*rule) || rule->moves.back().kind == MoveKind::begin;
            return rule->moves.size() == 2 && rule->moves[1].kind == MoveKind::begin &&
                   enters(*rule) && !overlap(rule->source.conditions, inside_);
        };
        const auto is_saver = [&](const PlannedRule* rule) { return saves(*rule); };
        return !inside_.contains(0) && std::ranges::all_of(rules_, fits) &&
               std::ranges::any_of(rules_, is_saver);
    }

    void translate(PlannedRule& rule) const {
        if (restores(rule)) {
            rule.moves = {{MoveKind::pop}};
        } else if (saves(rule)) {
            const Move save = rule.moves[0];
            rule.moves = {{MoveKind::push, rule.moves[1].condition}};
            if (save.kind == MoveKind::save_named &&
                rule.source.conditions != Conditions{save.condition})
                rule.moves.insert(rule.moves.begin(), {MoveKind::begin, save.condition});
        } else if (rule.moves.size() == 1 && rule.moves[0].kind == MoveKind::begin &&
                   !enters(rule) && std::ranges::includes(inside_, rule.source.conditions)) {
            // This rule leaves without the saved state, which must not stay on the stack.
            rule.moves.insert(rule.moves.begin(), {MoveKind::pop});
        }
    }

private:
    bool saves(const PlannedRule& rule) const {
        return std::ranges::any_of(rule.moves, [&](const Move& move) {
            return is_save(move) && move.variable == variable_;
        });
    }

    bool enters(const PlannedRule& rule) const {
        const std::optional<std::size_t> target = target_of(rule);
        return target && inside_.contains(*target);
    }

    std::string variable_;
    const std::vector<PlannedRule*>& rules_;
    // The states from which `BEGIN(variable)` can be reached before the variable is set again.
    Conditions inside_;
};

// Whether a rule takes text into a buffer of the scanner's own, and stays in its state.
bool collects(const PlannedRule& rule) {
    if (!rule.drops_match() || !rule.moves.empty()) return false;
    return flex::reads_text(rule.action.other_code) || rule.action.sets_value;
}

// `state`, and the states that it visits and comes back from without a token, as for an escape.
Conditions with_side_states(std::size_t state, const LexerPlan& plan) {
    const auto leads = [&](std::size_t from, std::size_t to) {
        return std::ranges::any_of(plan.rules, [&](const PlannedRule& rule) {
            return !rule.terminal && rule.source.conditions.contains(from) && target_of(rule) == to;
        });
    };
    Conditions states{state};
    for (std::size_t other = 1; other < plan.state_count; ++other) {
        const auto makes_token_there = [&](const PlannedRule& rule) {
            return rule.terminal && !rule.failure && rule.source.conditions.contains(other);
        };
        const auto pushes_it = [&](const PlannedRule& rule) {
            return rule.source.conditions.contains(state) &&
                   rule.moves == std::vector<Move>{{MoveKind::push, other}};
        };
        const bool comes_back = leads(other, state) || std::ranges::any_of(plan.rules, pushes_it);
        if (leads(state, other) && comes_back &&
            std::ranges::none_of(plan.rules, makes_token_there))
            states.insert(other);
    }
    return states;
}

// Whether text is collected in `state` for one token, which is made as the state is left.
bool builds_one_token(std::size_t state, const LexerPlan& plan, const Terminals& terminals) {
    bool has_collector = false;
    bool has_closer = false;
    for (const PlannedRule& rule : plan.rules) {
        if (!rule.source.conditions.contains(state)) continue;
        has_collector = has_collector || collects(rule);
        const bool is_error_token = rule.terminal && terminals.has_grammar() &&
                                    !terminals.used.contains(*rule.terminal) &&
                                    rule.keywords.empty();
        if (!rule.terminal || rule.failure || is_error_token) continue;
        if (rule.moves.empty()) return false;
        has_closer = true;
    }
    return has_collector && has_closer;
}

}  // namespace

void translate_saved_states(LexerPlan& plan, const flex::Scanner& scanner) {
    std::vector<PlannedRule*> rules;
    std::set<std::string> variables;
    for (auto* list : {&plan.rules, &plan.eof_rules}) {
        for (PlannedRule& rule : *list) {
            rules.push_back(&rule);
            for (const Move& move : rule.moves) {
                if (move.kind == MoveKind::restore) variables.insert(move.variable);
            }
        }
    }
    // A start condition that is saved and never restored has no effect on the tokens.
    const auto drop_saves = [&](const auto& is_idle) {
        for (PlannedRule* rule : rules) {
            const auto count = std::erase_if(rule->moves, [&](const Move& move) {
                return is_save(move) && is_idle(move.variable);
            });
            if (count != 0 && rule->is_translated())
                rule->translation = PlannedRule::Translation::tokens;
        }
    };
    drop_saves([&](const std::string& variable) { return !variables.contains(variable); });

    for (const std::string& variable : variables) {
        const SavedState saved(variable, rules);
        const bool acts_as_stack = saved.acts_as_stack();
        for (PlannedRule* rule : rules) {
            if (acts_as_stack) {
                saved.translate(*rule);
            } else if (saved.restores(*rule)) {
                rule->give_up(scanner,
                              compose("the state in `{}` cannot be known: enter this state "
                                      "with `-> push(S)`, and leave it with `-> pop`",
                                      variable));
            }
        }
        drop_saves([&](const std::string& other) { return other == variable; });
    }
}

void join_collected_text(LexerPlan& plan, const Terminals& terminals) {
    Conditions own;  // the states that make such a token
    Conditions collecting;
    for (std::size_t state = 1; state < plan.state_count; ++state) {
        if (!builds_one_token(state, plan, terminals)) continue;
        own.insert(state);
        collecting.merge(with_side_states(state, plan));
    }
    std::vector<PlannedRule> rules;
    for (PlannedRule& rule : plan.rules) {
        // The states in which the rule's match is a part of such a token.
        Conditions joining;
        const std::optional<std::size_t> target = target_of(rule);
        for (const std::size_t state : rule.source.conditions) {
            const bool returns_from_side = !target && !own.contains(state);
            const bool ends_inside =
                target ? collecting.contains(*target)
                       : collecting.contains(state) && (rule.moves.empty() || returns_from_side);
            const bool is_understood = rule.translation != PlannedRule::Translation::none;
            if (ends_inside && !rule.terminal && is_understood) joining.insert(state);
        }
        // A rule that also serves other states is split in two.
        if (!joining.empty() && joining != rule.source.conditions) {
            PlannedRule& elsewhere = rules.emplace_back(rule);
            std::erase_if(elsewhere.source.conditions,
                          [&](std::size_t state) { return joining.contains(state); });
            rule.source.conditions = joining;
        }
        rule.has_more = rule.has_more || !joining.empty();
        rules.push_back(std::move(rule));
    }
    plan.rules = std::move(rules);
    plan.collecting = std::move(collecting);
}

}  // namespace plyx::detail::conversion
