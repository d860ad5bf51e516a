#include "convert/rule_names.hpp"

#include <algorithm>
#include <set>

#include "convert/plyx_names.hpp"
#include "text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

// Only `_` separates the parts of a rule's name.
std::string in_one_part(std::string name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '_') name[i] = i == 0 || i + 1 == name.size() || name[i - 1] == '-' ? 'x' : '-';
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
            if (written.contains(name.substr(0, gap)) && starts.contains(first_part(name.substr(gap + 1))))
                name = in_one_part(name);
        }
        while (!taken.insert(name).second) name += "-state";
    }
}

bool RuleNames::starts_with_state(const std::string& name) const {
    return std::ranges::any_of(states_, [&](const std::string& state) {
        // It may also finish the name of a longer state than the one before it.
        return ('_' + state + '_').find('_' + first_part(name) + '_') != std::string::npos;
    });
}

std::string RuleNames::prefix(const flex::Conditions& states) const {
    if (states == flex::Conditions{0}) return "t_";
    if (states.size() == states_.size()) return "t_ANY_";
    std::string text = "t_";
    for (const std::size_t index : states) text += states_[index] + '_';
    return text;
}

std::string RuleNames::safe_stem(std::string stem) const {
    if (stem == "ignore" || stem == "error") return stem + "-token";
    const bool is_misread = stem.find('_') != std::string::npos &&
                            (starts_with_state(stem) || stem.starts_with("ANY_") ||
                             ('_' + stem + '_').find("_ignore_") != std::string::npos);
    return is_misread ? in_one_part(stem) : stem;
}

RuleName RuleNames::take(const flex::Conditions& states, const std::vector<std::string>& stems,
                         bool is_dropped) {
    const std::string front = prefix(states) + (is_dropped ? "ignore_" : "");
    for (std::size_t i = 0;; ++i) {
        const std::string& last = stems.back();
        std::string stem = i < stems.size() ? stems[i] : compose("{}_{}", last, ++uses_[front + last] );
        stem = safe_stem(stem);
        if (uses_.try_emplace(front + stem, 1).second) return {front + stem, stem};
    }
}

}  // namespace plyx::detail::conversion
