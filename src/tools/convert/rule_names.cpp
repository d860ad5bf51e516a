#include "tools/convert/rule_names.hpp"

#include <algorithm>
#include <set>

#include "support/text/compose.hpp"
#include "tools/convert/plyx_names.hpp"

namespace plyx::detail::conversion {
namespace {

// plyx splits a rule's name at each `_`. This replaces them, so that no part is taken for a state.
std::string in_one_part(std::string name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '_')
            name[i] = i == 0 || i + 1 == name.size() || name[i - 1] == '-' ? 'x' : '-';
    }
    return name;
}

std::string first_part(const std::string& name) {
    return name.substr(0, name.find('_'));
}

}  // namespace

RuleNames::RuleNames(const std::vector<flex::Condition>& conditions) {
    std::set<std::string> taken = {"ANY", "ignore"};
    std::set<std::string> starts = {"ignore"};
    for (const flex::Condition& condition : conditions) {
        states_.push_back(spellable(std::string(condition.name)));
        starts.insert(first_part(states_.back()));
    }
    const std::set<std::string> written(states_.begin(), states_.end());
    for (std::string& name : states_) {
        // `t_A_B_X` would not say whether it is for `A` and `B`, or for `A_B`.
        for (std::size_t gap = 0; (gap = name.find('_', gap + 1)) != std::string::npos;) {
            if (written.contains(name.substr(0, gap)) &&
                starts.contains(first_part(name.substr(gap + 1))))
                name = in_one_part(name);
        }
        while (!taken.insert(name).second) name += "-state";
    }
}

// Removes `t_` and the states from the front of a rule's name, as plyx does: the longest first.
std::string_view RuleNames::after_states(std::string_view name) const {
    for (name.remove_prefix(2);;) {
        std::size_t longest = name.starts_with("ANY_") ? 4 : 0;
        for (const std::string& state : states_) {
            if (name.starts_with(state + '_')) longest = std::max(longest, state.size() + 1);
        }
        if (longest == 0) return name;
        name.remove_prefix(longest);
    }
}

std::string RuleNames::prefix(const flex::Conditions& states) const {
    if (states == flex::Conditions{0}) return "t_";
    if (states.size() == states_.size()) return "t_ANY_";
    std::string text = "t_";
    for (const std::size_t index : states) text += states_[index] + '_';
    return text;
}

RuleName RuleNames::take(const flex::Conditions& states, const std::vector<std::string>& stems,
                         bool is_dropped) {
    const std::string states_part = prefix(states);
    const std::string front = states_part + (is_dropped ? "ignore_" : "");
    std::size_t& number = numbers_.try_emplace(front + stems.back(), 1).first->second;
    for (std::size_t i = 0;; ++i) {
        std::string stem = i < stems.size() ? stems[i] : compose("{}_{}", stems.back(), ++number);
        if (stem == "ignore" || stem == "error") stem += "-token";
        const std::string whole = front + stem;
        if (after_states(whole).size() != whole.size() - states_part.size() ||
            ('_' + stem + '_').find("_ignore_") != std::string::npos) {
            stem = in_one_part(stem);
        }
        if (taken_.insert(front + stem).second) return {front + stem, stem};
    }
}

}  // namespace plyx::detail::conversion
