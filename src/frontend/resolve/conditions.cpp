#include "frontend/resolve/conditions.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

class ConditionChecker {
public:
    ConditionChecker(const SymbolTable& symbols, Grammar& grammar, Diagnostics& diagnostics)
        : symbols_(symbols), grammar_(grammar), diagnostics_(diagnostics) {}

    void check(const Item& item) {
        for (const WrittenFlag& flag : item.flags) note_flag(flag, item.kind == Item::Kind::guard);
        if (item.kind == Item::Kind::restriction) {
            check_choice(item.operand[0], /*allows_rules=*/true);
        } else if (item.kind == Item::Kind::insertion) {
            if (item.operand[0].kind != Item::Kind::symbol)
                refuse(item.operand[0], "%insert takes one terminal");
            check_choice(item.operand[0], /*allows_rules=*/false);
            for (const Item& next : item.separator) check_choice(next, /*allows_rules=*/false);
        }
    }

    // A flag needs no declaration, so this is how a misspelt one shows.
    void warn_of_idle_flags() {
        const std::vector<std::string_view> names(grammar_.flags.begin(), grammar_.flags.end());
        for (const std::string& name : grammar_.flags) {
            const FlagUses& uses = flags_.at(name);
            if (uses.is_tested && uses.is_switched_on) continue;
            Diagnostic& warning = diagnostics_.warning(
                uses.place, "unused",
                uses.is_tested
                    ? compose("the flag {} is always off: no item has [+{}] right after it", name,
                              name)
                    : compose(
                          "the flag {} has no effect: no alternative starts with [+{}] or [-{}]",
                          name, name, name),
                {name});
            std::vector<std::string_view> others = names;
            std::erase(others, name);
            if (const auto meant = near_miss(name, others))
                warning.notes.push_back(compose("did you mean {}?", *meant));
        }
    }

private:
    struct FlagUses {
        Place place;
        bool is_tested = false;
        bool is_switched_on = false;
    };

    void note_flag(const WrittenFlag& flag, bool is_guard) {
        const auto [known, is_new] = flags_.try_emplace(flag.name.text, FlagUses{flag.name.place});
        if (is_new && grammar_.flags.size() < max_flags) {
            grammar_.flags.push_back(flag.name.text);
        } else if (is_new && flags_.size() == max_flags + 1) {
            diagnostics_.error(flag.name.place, "limit",
                               compose("this flag is past the limit of {} flags", max_flags));
        }
        known->second.is_tested |= is_guard;
        known->second.is_switched_on |= !is_guard && flag.is_on;
    }

    void check_choice(const Item& item, bool allows_rules) {
        const auto is_one_item = [](const Sequence& choice) { return choice.size() == 1; };
        if (item.kind == Item::Kind::group && std::ranges::all_of(item.choices, is_one_item)) {
            for (const Sequence& choice : item.choices) check_choice(choice[0], allows_rules);
            return;
        }
        if (item.kind != Item::Kind::symbol)
            return refuse(item, "this must be one symbol, or a choice of them such as (a | b)");
        const auto rule = symbols_.find_nonterminal(item.symbol.spelling());
        if (rule && !allows_rules) {
            refuse(item, compose("'{}' is a rule, and %insert takes terminals", item.symbol.text));
        } else if (rule && grammar_.nonterminals[*rule].role == Nonterminal::Role::inlined) {
            refuse(item, compose("'{}' is inline, so no text starts with it: name its symbols",
                                 item.symbol.text));
        }
    }

    // The instances of a template share their places.
    void refuse(const Item& item, std::string message) {
        if (refused_.insert(item.place.text().data()).second)
            diagnostics_.error(item.place, "restriction", std::move(message));
    }

    const SymbolTable& symbols_;
    Grammar& grammar_;
    Diagnostics& diagnostics_;
    std::map<std::string, FlagUses> flags_;
    std::set<const char*> refused_;
};

std::vector<Condition> flag_conditions(const Item& item, Condition::Kind kind,
                                       const Grammar& grammar) {
    std::vector<Condition> conditions;
    for (const auto& [name, is_on] : item.flags) {
        const auto found = std::ranges::find(grammar.flags, name.text);
        if (found == grammar.flags.end()) continue;  // It is past the limit.
        conditions.push_back({.kind = kind,
                              .flag = static_cast<std::uint32_t>(found - grammar.flags.begin()),
                              .is_on = is_on});
    }
    return conditions;
}

}  // namespace

void check_conditions(const Instantiated& alternatives, const SymbolTable& symbols,
                      Grammar& grammar, Diagnostics& diagnostics) {
    ConditionChecker checker(symbols, grammar, diagnostics);
    for (const auto& [written, alternative] : alternatives.entries)
        for_each_item(alternative->items, [&](const Item& item) { checker.check(item); });
    checker.warn_of_idle_flags();
}

std::vector<SymbolId> symbols_in(const Sequence& operand, SymbolTable& symbols) {
    std::vector<SymbolId> found;
    for_each_item(operand, [&](const Item& item) {
        if (item.kind != Item::Kind::symbol) return;
        const bool is_end = item.is_name() && item.symbol.text == end_of_input_name;
        found.push_back(is_end ? end_terminal : symbols.use(item.symbol));
    });
    return found;
}

std::vector<Condition> conditions_of(const Item& item, SymbolTable& symbols,
                                     const Grammar& grammar) {
    if (item.kind == Item::Kind::guard)
        return flag_conditions(item, Condition::Kind::guard, grammar);
    if (item.kind == Item::Kind::same_line) return {{.kind = Condition::Kind::same_line}};
    std::vector<Condition> conditions;
    for (const SymbolId symbol : symbols_in(item.operand, symbols))
        conditions.push_back({.kind = Condition::Kind::barred, .symbol = symbol});
    return conditions;
}

std::vector<Condition> settings_of(const Item& item, const Grammar& grammar) {
    return flag_conditions(item, Condition::Kind::setting, grammar);
}

bool apply_setting(Condition setting, std::span<const SymbolId> symbols,
                   std::vector<Condition>& conditions) {
    const auto is_guard = [&](const Condition& one) {
        return one.kind == Condition::Kind::guard && one.flag == setting.flag;
    };
    std::vector<bool> has_own(symbols.size());
    for (const Condition& one : conditions) {
        if (is_guard(one) && one.is_on != setting.is_on) return false;
        if (one.kind == setting.kind && one.flag == setting.flag) has_own[one.position] = true;
    }
    std::erase_if(conditions, is_guard);
    for (setting.position = 0; setting.position < symbols.size(); ++setting.position) {
        if (!symbols[setting.position].is_terminal() && !has_own[setting.position])
            conditions.push_back(setting);
    }
    return true;
}

void append_conditions(std::vector<Condition>& to, std::span<const Condition> more,
                       std::size_t distance) {
    for (const Condition& condition : more)
        to.emplace_back(condition).position += static_cast<std::uint32_t>(distance);
}

void note_conditions(Grammar& grammar) {
    for (const Rule& rule : grammar.rules) {
        const bool inserts = grammar.is_insertion(rule.lhs);
        grammar.has_conditions |= inserts || !rule.conditions.empty();
        grammar.heeds_line_breaks |=
            inserts ||
            std::ranges::count(rule.conditions, Condition::Kind::same_line, &Condition::kind) != 0;
        grammar.has_failing_rules |= rule.fails();
    }
}

}  // namespace plyx::detail
