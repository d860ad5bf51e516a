#include "compiler/lr/flags.hpp"

#include <algorithm>
#include <set>

namespace plyx::detail {

FlagFlow::FlagFlow(const Grammar& grammar)
    : grammar_(grammar), guards_(grammar.rules.size()), matter_(grammar.nonterminals.size()) {
    for (const RuleId id : grammar.rules.ids()) {
        const Rule& rule = grammar.rules[id];
        std::vector<Position>& positions = positions_.emplace_back(rule.rhs.size() + 1);
        for (const Condition& condition : rule.conditions) {
            const bool is_guard = condition.kind == Condition::Kind::guard;
            if (!is_guard && condition.kind != Condition::Kind::setting) continue;
            Values& values = is_guard ? guards_[id] : positions[condition.position].settings;
            (condition.is_on ? values.on : values.off) |= Flags{1} << condition.flag;
        }
    }
    find_what_matters();
}

// Most rules use only those that are written after them, so going backwards needs few rounds.
void FlagFlow::find_what_matters() {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::size_t index = grammar_.rules.size(); index-- > 0;) {
            const RuleId id(index);
            const Rule& rule = grammar_.rules[id];
            Flags matter = 0;
            for (std::size_t dot = rule.rhs.size(); dot-- > 0;) {
                Position& position = positions_[id][dot];
                if (!rule.rhs[dot].is_terminal()) {
                    matter |= matter_[rule.rhs[dot].nonterminal()] &
                              ~(position.settings.on | position.settings.off);
                }
                position.still_matter = matter;
            }
            matter |= guards_[id].on | guards_[id].off | matter_[rule.lhs];
            has_changed |= std::exchange(matter_[rule.lhs], matter) != matter;
        }
    }
}

Flags FlagFlow::handed_down(LrItem item, Flags flags) const {
    const auto [on, off] = place_of(item).settings;
    return ((flags | on) & ~off) & matter_[grammar_.rules[item.rule].rhs[item.dot].nonterminal()];
}

std::vector<FlagFlow::Variant> FlagFlow::variants_in(RuleId rule, Flags flags) const {
    std::vector<Variant> variants;
    const std::vector<SymbolId>& rhs = grammar_.rules[rule].rhs;
    for (std::uint32_t dot = 0; dot < rhs.size(); ++dot) {
        if (!rhs[dot].is_terminal())
            variants.emplace_back(rhs[dot].nonterminal(), handed_down({rule, dot}, flags));
    }
    return variants;
}

bool FlagFlow::find_rules(Allowance allowance) {
    std::vector<Variant> variants{{NonterminalId(0), 0}};
    rules_[variants[0]];
    std::size_t steps = 0;
    for (std::size_t i = 0; i < variants.size(); ++i) {
        if (!allowance.covers(variants.size(), steps / lr_steps_per_state)) return false;
        const auto [symbol, flags] = variants[i];
        for (const RuleId rule : grammar_.nonterminals[symbol].rules) {
            steps += 1 + grammar_.rules[rule].rhs.size();
            if ((guards_[rule].on & ~flags) != 0 || (guards_[rule].off & flags) != 0) continue;
            rules_[variants[i]].push_back(rule);
            for (const Variant& used : variants_in(rule, flags)) {
                if (rules_.try_emplace(used).second) variants.push_back(used);
            }
        }
    }
    drop_endless_rules(variants);
    return true;
}

// With `a : 'x' b` and `b : [+F] 'y'`, an 'x' must not be expected where F is off.
void FlagFlow::drop_endless_rules(const std::vector<Variant>& variants) {
    std::set<Variant> deriving;
    const auto derives = [&](RuleId rule, Flags flags) {
        return std::ranges::all_of(variants_in(rule, flags),
                                   [&](const Variant& used) { return deriving.contains(used); });
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::size_t i = variants.size(); i-- > 0;) {
            const Variant& variant = variants[i];
            const auto ends = [&](RuleId rule) { return derives(rule, variant.second); };
            if (!deriving.contains(variant) && std::ranges::any_of(rules_[variant], ends))
                has_changed = deriving.insert(variant).second;
        }
    }
    for (const Variant& variant : variants)
        std::erase_if(rules_[variant], [&](RuleId rule) { return !derives(rule, variant.second); });
}

}  // namespace plyx::detail
