#include "convert/listing.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "convert/end_of_input.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/peg.hpp"
#include "text/wording.hpp"

namespace plyx::detail::conversion {
namespace {

using flex::Returned;

struct Omission {
    std::string_view at;
    std::string message;
    std::vector<std::string> notes = {};
};

std::string what_is_kept(const PlannedRule& rule, Terminals& terminals) {
    if (rule.form == PlannedRule::Form::illegal) return "plyx reports an illegal character here";
    if (!rule.source.pattern) {
        return rule.terminal ? "the input ends with " + terminals.names.of(*rule.terminal)
                             : "the input just ends";
    }
    if (!rule.keywords.empty()) return "the rule makes a token of its first character";
    return rule.terminal ? "the rule makes " + terminals.names.of(*rule.terminal)
                         : "the rule drops its match";
}

std::vector<std::string> notes_on_returns(const PlannedRule& rule, const Terminals& terminals) {
    std::vector<std::string> notes;
    std::vector<std::string> choices;
    bool is_known = true;
    for (const auto& [kind, text] : rule.action.returns.values) {
        const auto terminal =
            kind == Returned::Kind::name ? terminals.named_in_c(text) : std::nullopt;
        if (kind == Returned::Kind::name && !terminal) {
            notes.push_back(compose("the grammar has no token {}", printable(text)));
        } else if (kind == Returned::Kind::end_of_input || terminal == end_spelling) {
            if (rule.source.pattern)
                notes.emplace_back("a token cannot end the input: let the grammar end with it");
        } else if (kind == Returned::Kind::name || kind == Returned::Kind::character) {
            choices.push_back(terminal.value_or(python_repr(text)));
        } else {
            choices.emplace_back(kind == Returned::Kind::unknown ? "what it computes"
                                                                 : "its first character");
            is_known = is_known && kind != Returned::Kind::unknown;
        }
    }
    if (choices.size() > 1 || !is_known) {
        notes.push_back(compose(
            "it returns {}: write a rule for each case, or let a callback call `t.type(...)`",
            join_words(choices, "or")));
    }
    if (rule.action.returns.leaves_value_for_later()) {
        notes.emplace_back(
            "it sets the value of a later token: let one rule match all of that token, or keep "
            "the value in a `Context`");
    }
    return notes;
}

Omission omission_of(const PlannedRule& rule, const Place& file, Terminals& terminals) {
    Omission omission{rule.source.text,
                      "this action is not translated: " + what_is_kept(rule, terminals),
                      notes_on_returns(rule, terminals)};
    for (const auto& [word, advice] : rule.action.obstacles)
        omission.notes.push_back(
            compose("{}: {}: {}", place_of(word, file).file_and_line(), word, advice));
    if (rule.action.reports_error && rule.form != PlannedRule::Form::illegal)
        omission.notes.emplace_back("a callback reports an error with `t.fail(message)`");
    return omission;
}

bool can_match_nothing(const flex::Pattern& pattern) {
    return pattern.context && pattern.body->matches_empty;
}

}  // namespace

void list_omissions(const flex::Scanner& scanner, const flex::Helpers& helpers,
                    const LexerPlan& plan, Terminals& terminals, Diagnostics& warnings) {
    std::vector<Omission> omissions;
    for (const PlannedRule& rule : plan.rules) {
        if (!rule.action.is_translated())
            omissions.push_back(omission_of(rule, scanner.file, terminals));
        if (can_match_nothing(*rule.source.pattern)) {
            omissions.push_back({rule.source.text,
                                 "this can match nothing before its context, and in plyx a token "
                                 "has at least one byte",
                                 {"a callback makes an empty token with `t.insert(...)`"}});
        }
    }
    for (const PlannedRule& rule : plan.eof_rules) {
        if (!rule.action.is_translated())
            omissions.push_back(omission_of(rule, scanner.file, terminals));
        if (follows_pushed_states(rule, plan)) {
            omissions.push_back(
                {rule.source.text,
                 "in plyx this token also comes where the input ends in a pushed state",
                 {"take that state out of `%eof` to make its end an error"}});
        }
        if (leads_to_another_token(rule, plan)) {
            omissions.push_back(
                {rule.source.text,
                 "the token of the next state's <<EOF>> rule does not follow this one",
                 {"`g.on_eof` can insert any tokens"}});
        }
    }
    for (const auto& [word, advice] : obstacles_outside_actions(scanner, helpers))
        omissions.push_back(
            {word, compose("this {} is not translated", word), {std::string(advice)}});

    std::ranges::stable_sort(omissions, {}, [](const Omission& each) { return each.at.data(); });
    for (const auto& [at, message, notes] : omissions)
        warnings.warning(place_of(at, scanner.file), "untranslated", message).notes = notes;
}

}  // namespace plyx::detail::conversion
