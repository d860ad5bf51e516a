// The names of lexer states and token rules. A rule's name lists its states, so each must be chosen
// to read back in only one way.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/flex/scanner.hpp"

namespace plyx::detail::conversion {

struct RuleName {
    std::string whole;
    std::string stem;  // after the states
};

class RuleNames {
public:
    explicit RuleNames(const std::vector<flex::Condition>& conditions);

    const std::string& state(std::size_t index) const { return states_[index]; }
    // Makes a new name for a rule in these states. It uses the first of the stems that is still
    // free, or else the last one with a number.
    RuleName take(const flex::Conditions& states, const std::vector<std::string>& stems,
                  bool is_dropped = false);

private:
    std::string_view after_states(std::string_view name) const;
    std::string prefix(const flex::Conditions& states) const;

    std::vector<std::string> states_;
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> numbers_;  // the last that each name was given
};

}  // namespace plyx::detail::conversion
