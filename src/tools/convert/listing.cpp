#include "tools/convert/listing.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "support/text/compose.hpp"
#include "support/text/peg.hpp"
#include "tools/convert/end_of_input.hpp"

namespace plyx::detail::conversion {
namespace {

struct Omission {
    std::string_view at;
    std::string message;
    std::vector<std::string> notes = {};

    bool operator==(const Omission&) const = default;
};

std::string what_is_kept(const PlannedRule& rule, Terminals& terminals) {
    if (rule.failure)
        return rule.source.pattern ? "each match is an error"
                                   : "the end of the input is an error here";
    if (!rule.source.pattern) {
        return rule.terminal ? "the input ends with " + terminals.names.of(*rule.terminal)
                             : "the input just ends";
    }
    if (rule.has_more) return "its match becomes part of the next token";
    if (!rule.keywords.empty()) return "the rule makes a token of its first character";
    return rule.terminal ? "the rule makes " + terminals.names.of(*rule.terminal)
                         : "the rule drops its match";
}

// A name that a macro has pasted together with `##` stands nowhere in the file.
bool is_in_file(std::string_view word, const Place& file) {
    const std::less_equal<const char*> is_not_after;
    const std::string_view text = file.text();
    return is_not_after(text.data(), word.data()) &&
           is_not_after(word.data(), text.data() + text.size());
}

Omission omission_of(const PlannedRule& rule, const Place& file, Terminals& terminals) {
    Omission omission{
        rule.source.text,
        rule.translation == PlannedRule::Translation::none
            ? "this action is not translated: a parse that reaches it fails"
            : "this action is not translated in full: " + what_is_kept(rule, terminals),
        rule.notes};
    for (const flex::Obstacle& obstacle : rule.action.obstacles) {
        const std::string_view at =
            is_in_file(obstacle.word, file) ? obstacle.word : rule.source.text;
        omission.notes.push_back(compose("{}: {}: {}", place_of(at, file).file_and_line(),
                                         obstacle.word, obstacle.advice));
    }
    if (rule.action.sets_value && rule.drops_match()) {
        omission.notes.emplace_back(
            "it sets the value of a later token: let one rule match all of that token, or keep "
            "the value in a `Context`");
    }
    return omission;
}

bool can_match_nothing(const flex::Pattern& pattern) {
    return pattern.context && pattern.body->matches_empty;
}

}  // namespace

void list_omissions(const flex::Scanner& scanner, const LexerPlan& plan, Terminals& terminals,
                    Diagnostics& warnings) {
    std::vector<Omission> omissions;
    for (const PlannedRule& rule : plan.rules) {
        if (!rule.is_translated()) omissions.push_back(omission_of(rule, scanner.file, terminals));
        if (can_match_nothing(*rule.source.pattern)) {
            omissions.push_back({rule.source.text,
                                 "this can match nothing before its context, and in plyx a token "
                                 "has at least one byte",
                                 {"a callback makes an empty token with `t.insert(...)`"}});
        }
    }
    for (const PlannedRule& rule : plan.eof_rules) {
        if (!rule.is_translated()) omissions.push_back(omission_of(rule, scanner.file, terminals));
        if (follows_pushed_states(rule, plan)) {
            omissions.push_back(
                {rule.source.text,
                 "in plyx this token also comes where the input ends in a pushed state",
                 {"take that state out of `%eof` to make its end an error"}});
        }
    }
    for (const auto& [at, problem] : plan.todos) {
        omissions.push_back(
            {at, problem, {"the grammar does not build until its `%todo` line is deleted"}});
    }

    std::ranges::stable_sort(omissions, {}, [](const Omission& each) { return each.at.data(); });
    omissions.erase(std::unique(omissions.begin(), omissions.end()), omissions.end());
    for (const auto& [at, message, notes] : omissions)
        warnings.warning(place_of(at, scanner.file), "untranslated", message).notes = notes;
}

}  // namespace plyx::detail::conversion
