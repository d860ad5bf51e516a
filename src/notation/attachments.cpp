#include "notation/attachments.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grammar/item_notation.hpp"
#include "grammar/templates.hpp"
#include "notation/notation.hpp"
#include "text/compose.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// Labels need not be restated.
bool same_sequence(const Sequence& left, const Sequence& right) {
    return std::ranges::equal(left, right, [](const Item& a, const Item& b) {
        return a.kind == b.kind && a.symbol.text == b.symbol.text &&
               a.symbol.quoted == b.symbol.quoted &&
               std::ranges::equal(a.choices, b.choices, same_sequence) &&
               same_sequence(a.operand, b.operand) && same_sequence(a.separator, b.separator) &&
               same_sequence(a.arguments, b.arguments);
    });
}

// An instance may be restated with its arguments, or with the template's parameters.
bool restates(const Alternative& restated, const Alternative& known) {
    if (known.lhs.text != restated.lhs.text ||
        known.parameters.size() != restated.parameters.size())
        return false;
    return same_sequence(known.items, restated.items) ||
           (known.is_template() &&
            same_sequence(with_arguments(known, restated.parameters).items, restated.items));
}

void report_no_alternative(const Definition& definition, const Alternative& restated,
                           Diagnostics& diagnostics) {
    Diagnostic& error = diagnostics.error(
        restated.place, "no-such-rule",
        compose("'{}' has no such alternative to give an action to", restated.lhs.text));
    for (const Alternative& other : definition.alternatives) {
        if (other.lhs.text != restated.lhs.text) continue;
        const std::string head = other.is_template() ? head_of(other) + " : " : "";
        error.notes.push_back(
            compose("{}: it has `{}{}`", other.place.file_and_line(), head, other.place.text()));
    }
}

// Returns the entry that gave the instance an action before.
std::optional<EntryId> attach_to_instance(InstanceAction action, const Place& place, Replayed& to) {
    for (const InstanceAction& known : to.bindings.instance_actions) {
        if (known.alternative == action.alternative && known.instance == action.instance)
            return known.entry;
    }
    to.definition.restated_instances.push_back({action.instance, place});
    to.bindings.instance_actions.push_back(std::move(action));
    return std::nullopt;
}

}  // namespace

void attach_action(const Log& log, EntryId entry, Replayed& to, Diagnostics& diagnostics) {
    const auto& alternatives = to.definition.alternatives;
    for (const Alternative& restated : read_docstring(log[entry].text, diagnostics)) {
        const auto found = std::ranges::find_if(
            alternatives, [&](const Alternative& known) { return restates(restated, known); });
        if (found == alternatives.end()) {
            report_no_alternative(to.definition, restated, diagnostics);
            continue;
        }
        const AlternativeId id(static_cast<std::size_t>(found - alternatives.begin()));
        const std::optional<EntryId> earlier =
            same_sequence(found->parameters, restated.parameters)
                ? std::exchange(to.bindings.actions[id], entry)
                : attach_to_instance({id, head_of(restated), entry}, restated.lhs.place, to);
        if (!earlier) continue;
        diagnostics.error(
            restated.place, "two-actions",
            "this alternative has an action already, from " + log[*earlier].text.file_and_line());
    }
}

void attach_callback(const Log& log, EntryId entry, Replayed& to, Diagnostics& diagnostics) {
    const Place& name = log[entry].text;
    const std::string_view wanted = without_token_prefix(name.text());
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < to.definition.tokens.size(); ++i) {
        TokenDefinition& token = to.definition.tokens[i];
        if (names.emplace_back(without_token_prefix(token.name.text)) != wanted) continue;
        if (const auto earlier = std::exchange(to.bindings.callbacks[i], entry)) {
            diagnostics.error(name, "two-actions",
                              "this token rule has a callback already, from " +
                                  log[*earlier].text.file_and_line());
        }
        token.has_callback = token.callback_came_later = true;
    }
    if (std::ranges::count(names, wanted) != 0) return;
    Diagnostic& error = diagnostics.error(
        name, "no-such-rule",
        compose("there is no token rule '{}' to give a callback to", name.text()));
    if (const auto meant = near_miss(wanted, names))
        error.notes.push_back(compose("did you mean '{}'?", *meant));
}

}  // namespace plyx::detail
