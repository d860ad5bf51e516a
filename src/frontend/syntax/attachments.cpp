#include "frontend/syntax/attachments.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/resolve/item_notation.hpp"
#include "frontend/resolve/templates.hpp"
#include "frontend/syntax/notation.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// Compares two sequences, but for their labels.
bool same_sequence(const Sequence& left, const Sequence& right) {
    return std::ranges::equal(left, right, [](const Item& a, const Item& b) {
        return a.kind == b.kind && a.symbol.text == b.symbol.text &&
               a.symbol.quoted == b.symbol.quoted &&
               std::ranges::equal(a.choices, b.choices, same_sequence) &&
               same_sequence(a.operand, b.operand) && same_sequence(a.separator, b.separator) &&
               same_sequence(a.arguments, b.arguments) &&
               notation_of_flags(a) == notation_of_flags(b);
    });
}

// The items of `known`, if `restated` has the same symbols. An instance of a template may be
// restated with its arguments, or with the template's parameters.
std::optional<Sequence> items_restated_by(const Alternative& restated, const Alternative& known) {
    if (known.lhs.text != restated.lhs.text ||
        known.parameters.size() != restated.parameters.size())
        return std::nullopt;
    if (same_sequence(known.items, restated.items)) return known.items;
    if (!known.is_template()) return std::nullopt;
    Sequence items = with_arguments(known, restated.parameters).items;
    return same_sequence(items, restated.items) ? std::optional(std::move(items)) : std::nullopt;
}

// `x*@name` and `x@name*` mean the same, so either restates the other.
std::string_view label_of(const Item& item) {
    return item.label.empty() && !item.operand.empty() ? label_of(item.operand[0]) : item.label;
}

// The first item of `restated` with a label that the same item of `known` lacks. A label may be
// left out, but not changed. `outer` is the label of the item around these.
const Item* find_wrong_label(const Sequence& restated, const Sequence& known,
                             std::string_view outer = {}) {
    for (std::size_t i = 0; i < restated.size(); ++i) {
        const Item& own = restated[i];
        const std::string_view label = known[i].label.empty() ? outer : known[i].label;
        if (!own.label.empty() && own.label != label && own.label != label_of(known[i]))
            return &own;
        const Item* wrong = find_wrong_label(own.operand, known[i].operand, label);
        if (wrong == nullptr) wrong = find_wrong_label(own.separator, known[i].separator);
        if (wrong == nullptr) wrong = find_wrong_label(own.arguments, known[i].arguments);
        for (std::size_t k = 0; wrong == nullptr && k < own.choices.size(); ++k)
            wrong = find_wrong_label(own.choices[k], known[i].choices[k], label);
        if (wrong != nullptr) return wrong;
    }
    return nullptr;
}

// "calc.plyx:7: it has `expr '+' term`"
std::string cite_alternative(const Alternative& alternative) {
    return compose("{}: it has `{}{}`", alternative.place.file_and_line(),
                   alternative.is_template() ? head_of(alternative) + " : " : "",
                   alternative.items.empty() ? "%empty" : alternative.place.text());
}

class Attacher {
public:
    Attacher(const Log& log, const Overrides& overrides, Replayed& to, Diagnostics& diagnostics)
        : log_(log),
          overrides_(overrides),
          definition_(to.definition),
          bindings_(to.bindings),
          diagnostics_(diagnostics) {}

    void attach(EntryId entry, std::size_t part) {
        caller_ = part;
        const Registration& call = log_[entry];
        if (call.kind == Registration::Kind::callback) {
            attach_callback(entry);
        } else if (call.kind == Registration::Kind::rule_type) {
            for (const Alternative& name : read_heads(call.text)) attach_type(name, entry);
        } else if (is_list_of_names(call.text.text())) {
            for (Alternative& name : read_heads(call.text)) attach_by_name(std::move(name), entry);
        } else {
            for (const Alternative& restated : read_docstring(call.text, diagnostics_))
                attach_restated(restated, entry);
        }
    }

    // An action for a whole rule takes the alternatives that no other action has, so it comes last.
    void attach_to_whole_rules() {
        std::ranges::stable_partition(whole_rules_,
                                      [](const auto& action) { return action.name.is_template(); });
        for (const auto& [name, entry, part] : whole_rules_) {
            caller_ = part;
            std::optional<EntryId> earlier;
            bool is_used = false;
            for (const AlternativeId id : alternatives_of(name.lhs.text)) {
                const auto taken = try_to_attach(id, name, entry);
                is_used = is_used || !taken;
                if (taken) earlier = taken;
            }
            if (is_used) continue;
            diagnostics_.error(name.lhs.place, "two-actions",
                               compose("each alternative of '{}' has an action already, as from {}",
                                       head_of(name), log_[earlier.value()].text.file_and_line()));
        }
    }

private:
    // An action that is given by the name of a rule.
    struct RuleAction {
        Alternative name;
        EntryId entry;
        std::size_t part;
    };

    // Reads `a b c`, or one instance such as `list<NAME>`, as alternatives with no items.
    std::vector<Alternative> read_heads(const Place& names) {
        if (names.text().find('<') != std::string_view::npos)
            return read_docstring(names.quoting(compose("{} :", names.text())), diagnostics_);
        std::vector<Alternative> heads;
        for (Word& name : read_names(names, diagnostics_)) heads.push_back({std::move(name)});
        return heads;
    }

    template <class Predicate>
    std::vector<AlternativeId> alternatives_where(Predicate holds) const {
        std::vector<AlternativeId> found;
        for (const AlternativeId id : definition_.alternatives.ids()) {
            const Alternative& one = definition_.alternatives[id];
            if (holds(one) && overrides_.is_visible(one.lhs.text, one.part, caller_))
                found.push_back(id);
        }
        return found;
    }

    std::vector<AlternativeId> alternatives_of(const std::string& rule) const {
        return alternatives_where([&](const Alternative& one) { return one.lhs.text == rule; });
    }

    // If the alternative, or its instance that `head` names, has an action already, this changes
    // nothing and returns the entry of that action.
    std::optional<EntryId> try_to_attach(AlternativeId id, const Alternative& head, EntryId entry) {
        const Sequence& parameters = definition_.alternatives[id].parameters;
        if (!head.is_template() || same_sequence(parameters, head.parameters)) {
            if (bindings_.actions[id]) return bindings_.actions[id];
            bindings_.actions[id] = entry;
            return std::nullopt;
        }
        const std::string instance = head_of(head);
        for (const InstanceAction& known : bindings_.instance_actions) {
            if (known.alternative == id && known.instance == instance) return known.entry;
        }
        definition_.restated_instances.push_back({instance, head.lhs.place});
        bindings_.instance_actions.push_back({id, instance, entry});
        return std::nullopt;
    }

    void attach_once(AlternativeId id, const Alternative& head, const Place& place, EntryId entry) {
        const auto earlier = try_to_attach(id, head, entry);
        if (!earlier) return;
        diagnostics_.error(
            place, "two-actions",
            "this alternative has an action already, from " + log_[*earlier].text.file_and_line());
    }

    void attach_by_name(Alternative name, EntryId entry) {
        const Word& word = name.lhs;
        const std::vector<AlternativeId> nodes = alternatives_where([&](const Alternative& one) {
            return !name.is_template() && one.node && one.node->text == word.text;
        });
        const std::vector<AlternativeId> rule = alternatives_of(word.text);
        if (nodes.empty() && rule.empty()) {
            report_unknown(word, "rule or `-> name`", "an action", /*with_nodes=*/true);
        } else if (nodes.empty()) {
            whole_rules_.push_back({std::move(name), entry, caller_});
        } else if (!rule.empty() && !std::ranges::includes(rule, nodes)) {
            diagnostics_
                .error(word.place, "ambiguous-name",
                       compose("'{}' is both a rule ({}) and a `-> name` ({})", word.text,
                               definition_.alternatives[rule[0]].place.file_and_line(),
                               definition_.alternatives[nodes[0]].place.file_and_line()))
                .notes.emplace_back("rename one of them, or restate the production");
        } else {
            for (const AlternativeId id : nodes) attach_once(id, name, word.place, entry);
        }
    }

    void attach_restated(const Alternative& restated, EntryId entry) {
        const Alternative* alike = nullptr;  // the first that has the same symbols
        const Item* wrong_label = nullptr;
        const std::vector<AlternativeId> candidates = alternatives_of(restated.lhs.text);
        for (const AlternativeId id : candidates) {
            const Alternative& known = definition_.alternatives[id];
            const std::optional<Sequence> items = items_restated_by(restated, known);
            if (!items) continue;
            const Item* wrong = find_wrong_label(restated.items, *items);
            const bool has_same_node =
                !restated.node || (known.node && known.node->text == restated.node->text);
            if (wrong == nullptr && has_same_node)
                return attach_once(id, restated, restated.place, entry);
            if (alike != nullptr) continue;
            alike = &known;
            wrong_label = wrong;
        }
        if (candidates.empty()) {
            report_unknown(restated.lhs, "rule", "an action", /*with_nodes=*/false);
        } else if (alike == nullptr) {
            Diagnostic& error = diagnostics_.error(
                restated.place, "no-such-rule",
                compose("'{}' has no such alternative to give an action to", restated.lhs.text));
            for (const AlternativeId id : candidates)
                error.notes.push_back(cite_alternative(definition_.alternatives[id]));
        } else {
            diagnostics_
                .error(wrong_label != nullptr ? wrong_label->place : restated.node.value().place,
                       "label",
                       wrong_label != nullptr
                           ? compose("this item of '{}' does not have the label '{}'",
                                     restated.lhs.text, wrong_label->label)
                           : compose("this alternative of '{}' is not named '{}'",
                                     restated.lhs.text, restated.node.value().text))
                .notes.push_back(cite_alternative(*alike));
        }
    }

    void attach_type(const Alternative& name, EntryId entry) {
        if (alternatives_of(name.lhs.text).empty()) {
            Diagnostic& error = report_unknown(name.lhs, "rule", "a type", /*with_nodes=*/false);
            if (error.notes.empty())
                error.notes.emplace_back("a terminal gets one from `tokens<T>`");
            return;
        }
        if (name.is_template())
            definition_.restated_instances.push_back({head_of(name), name.lhs.place});
        bindings_.typed_rules.push_back({head_of(name), name.lhs.place, entry});
    }

    Diagnostic& report_unknown(const Word& name, std::string_view kind, std::string_view code,
                               bool with_nodes) {
        std::vector<std::string_view> known;
        for (const Alternative& other : definition_.alternatives) {
            known.emplace_back(other.lhs.text);
            if (with_nodes && other.node) known.emplace_back(other.node->text);
        }
        Diagnostic& error =
            diagnostics_.error(name.place, "no-such-rule",
                               compose("there is no {} '{}' to give {} to", kind, name.text, code));
        if (const auto meant = near_miss(name.text, known))
            error.notes.push_back(compose("did you mean '{}'?", *meant));
        return error;
    }

    void attach_callback(EntryId entry) {
        const Place& name = log_[entry].text;
        const std::string_view wanted = without_token_prefix(name.text());
        std::vector<std::string_view> names;
        for (std::size_t i = 0; i < definition_.tokens.size(); ++i) {
            TokenDefinition& token = definition_.tokens[i];
            if (!overrides_.is_visible(without_token_prefix(token.name.text), token.part, caller_))
                continue;
            if (names.emplace_back(without_token_prefix(token.name.text)) != wanted) continue;
            if (const auto earlier = std::exchange(bindings_.callbacks[i], entry)) {
                diagnostics_.error(name, "two-actions",
                                   "this token rule has a callback already, from " +
                                       log_[*earlier].text.file_and_line());
            }
            token.has_callback = token.callback_came_later = true;
        }
        if (std::ranges::count(names, wanted) != 0) return;
        Diagnostic& error = diagnostics_.error(
            name, "no-such-rule",
            compose("there is no token rule '{}' to give a callback to", name.text()));
        if (const auto meant = near_miss(wanted, names))
            error.notes.push_back(compose("did you mean '{}'?", *meant));
    }

    const Log& log_;
    const Overrides& overrides_;
    Definition& definition_;
    Bindings& bindings_;
    Diagnostics& diagnostics_;
    std::size_t caller_ = 0;  // the part whose call is being attached
    std::vector<RuleAction> whole_rules_;
};

}  // namespace

void attach_code(const Log& log, std::span<const Attachment> calls, const Overrides& overrides,
                 Replayed& to, Diagnostics& diagnostics) {
    Attacher attacher(log, overrides, to, diagnostics);
    for (const auto [entry, part] : calls) attacher.attach(entry, part);
    attacher.attach_to_whole_rules();
}

}  // namespace plyx::detail
