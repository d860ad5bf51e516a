#include "frontend/syntax/overrides.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/resolve/inclusion.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

std::string_view defined_name(const Alternative& alternative) {
    return alternative.lhs.text;
}

std::string_view defined_name(const TokenDefinition& token) {
    return without_token_prefix(token.name.text);
}

template <class T>
void keep_in_order(std::vector<T>& items, const std::vector<std::size_t>& order) {
    std::vector<T> kept;
    for (const std::size_t index : order) kept.push_back(std::move(items[index]));
    items = std::move(kept);
}

// The quoted terminals and the `-> name`s, which exist only as long as some production has them.
std::set<std::string> names_from_productions(const Definition& definition) {
    std::set<std::string> names;
    for (const Alternative& alternative : definition.alternatives) {
        for_each_item(alternative.items, [&](const Item& item) {
            if (item.symbol.quoted) names.insert(item.symbol.spelling());
        });
        if (alternative.precedence && alternative.precedence->quoted)
            names.insert(alternative.precedence->spelling());
        if (alternative.node) names.insert(alternative.node->text);
    }
    return names;
}

// The included grammar may have directives about names that went away with its rules. Its user
// cannot edit those, so they must not become errors.
void forget_in_directives(std::set<std::string> gone, Definition& definition) {
    for (const std::string& name : names_from_productions(definition)) gone.erase(name);
    for (const Alternative& alternative : definition.alternatives) gone.erase(alternative.lhs.text);
    const auto is_gone = [&](const SymbolName& name) { return gone.contains(name.spelling()); };
    const auto is_about_gone = [&](const auto& line) { return is_gone(line.symbol); };
    for (PrecedenceLine& line : definition.precedence) std::erase_if(line.symbols, is_gone);
    for (AfterDefinition& rule : definition.after_rules) std::erase_if(rule.previous, is_gone);
    std::erase_if(definition.nocase, is_gone);
    std::erase_if(definition.reserved, is_gone);
    std::erase_if(definition.display_names, is_about_gone);
    std::erase_if(definition.highlights, is_about_gone);
    std::erase_if(definition.outlined, is_about_gone);
}

}  // namespace

Overrides::Overrides(const Definition& definition, Diagnostics& diagnostics)
    : definition_(definition) {
    for (const Word& name : definition.overridden) add(name, 0, diagnostics);
    for (std::size_t part = 1; part <= definition.parts.size(); ++part) {
        for (const Word& name : definition.parts[part - 1].overridden) add(name, part, diagnostics);
    }
}

void Overrides::add(const Word& name, std::size_t part, Diagnostics& diagnostics) {
    const bool is_rule = std::ranges::any_of(definition_.alternatives, [&](const Alternative& one) {
        return one.lhs.text == name.text;
    });
    const std::string_view key = is_rule ? name.text : without_token_prefix(name.text);
    bool has_old = false;
    bool has_new = false;
    const auto look_at = [&](const auto& rule) {
        if (defined_name(rule) != key) return;
        has_old = has_old || ends_before(rule.part, part);
        has_new = has_new || rule.part == part;
    };
    std::ranges::for_each(definition_.alternatives, look_at);
    std::ranges::for_each(definition_.tokens, look_at);
    if (has_old && has_new) return overriders_[std::string(key)].push_back(part);
    diagnostics.error(name.place, "undefined",
                      compose("'{}' is overridden, but {}", name.text,
                              has_old ? "this grammar has no new definition of it"
                                      : "no included grammar defines it"));
}

// Whether all of `part` has been read by the end of `other`. That is so if `other` includes it, or
// is included after it.
bool Overrides::ends_before(std::size_t part, std::size_t other) const {
    return part > other ? holds_part(definition_, other, part)
                        : !holds_part(definition_, part, other);
}

bool Overrides::is_visible(std::string_view name, std::size_t owner, std::size_t caller) const {
    const auto found = overriders_.find(name);
    return found == overriders_.end() || std::ranges::all_of(found->second, [&](std::size_t part) {
               return ends_before(owner, part) == ends_before(caller, part);
           });
}

// Returns the indexes of the rules that stay, in their new order. A new definition also joins the
// part of the old one.
template <class Rule>
std::vector<std::size_t> Overrides::arrange(std::vector<Rule>& rules) const {
    std::map<std::string_view, std::size_t> first_replaced;
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (is_visible(defined_name(rules[i]), rules[i].part, 0)) {
            kept.push_back(i);
        } else {
            first_replaced.try_emplace(defined_name(rules[i]), i);
        }
    }
    std::vector<std::size_t> places(rules.size());
    for (const std::size_t i : kept) {
        const auto old = first_replaced.find(defined_name(rules[i]));
        const bool is_new =
            old != first_replaced.end() &&
            std::ranges::count(overriders_.find(old->first)->second, rules[i].part) != 0;
        places[i] = is_new ? old->second : i;
        rules[i].part = rules[places[i]].part;
    }
    std::ranges::stable_sort(kept, {}, [&](std::size_t i) { return places[i]; });
    return kept;
}

void Overrides::apply(Replayed& whole) const {
    if (overriders_.empty()) return;
    auto& [definition, bindings] = whole;
    const std::vector<std::size_t> tokens = arrange(definition.tokens);
    keep_in_order(definition.tokens, tokens);
    keep_in_order(bindings.tokens, tokens);
    keep_in_order(bindings.callbacks, tokens);

    std::set<std::string> names = names_from_productions(definition);
    const std::vector<std::size_t> alternatives = arrange(definition.alternatives);
    keep_in_order(definition.alternatives, alternatives);
    keep_in_order(bindings.actions, alternatives);
    for (InstanceAction& action : bindings.instance_actions) {
        const auto kept = std::ranges::find(alternatives, action.alternative.index);
        action.alternative = AlternativeId(static_cast<std::size_t>(kept - alternatives.begin()));
    }
    std::erase_if(bindings.instance_actions, [&](const InstanceAction& action) {
        return !definition.alternatives.has(action.alternative);
    });
    forget_in_directives(std::move(names), definition);
}

}  // namespace plyx::detail
