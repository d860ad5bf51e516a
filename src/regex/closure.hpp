// Where the threads of an NFA stand before they take a character, and which contender has matched.
// Threads keep their order of preference, and a match ends those behind it, as in RE2; under
// the flag `longest`, not those of its own pattern.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "regex/classes.hpp"
#include "regex/contenders.hpp"

namespace plyx::detail {

class Closure {
public:
    Closure(const Contenders& contenders, const Classes& classes, Match mode);

    // Between characters of these two classes.
    void compute(std::span<const std::uint32_t> threads, std::uint32_t before, std::uint32_t after);

    // A keyword that is looked at alone counts as a rule.
    bool is_alone = false;
    Contender::Role role_of(std::uint32_t contender) const {
        const Contender::Role role = contenders_.all[contender].role;
        return role == Contender::Role::keyword && is_alone ? Contender::Role::rule : role;
    }

    std::vector<std::uint32_t> takers;
    bool ignores = false;
    std::optional<Accept> accept;
    std::vector<TokenRuleId> suspects;
    bool peeked = false;  // whether `after` mattered

    // Over all calls.
    std::size_t steps = 0;
    std::vector<bool> was_cut_short;  // by contender: a match of another ended threads of its

private:
    void follow(std::uint32_t thread, std::uint32_t before, std::uint32_t after);
    void forget_preferences();
    void take_match(std::uint32_t owner);

    const Contenders& contenders_;
    const std::vector<NfaState>& states_;
    const Classes& classes_;
    Match mode_;

    std::uint32_t round_ = 0;
    std::vector<std::uint32_t> visited_in_;  // by state
    std::vector<std::uint32_t> ended_in_;    // by contender
    std::vector<std::uint32_t> running_in_;  // by contender
    std::vector<std::uint32_t> waiting_;
    std::optional<Accept> rule_match_;
    std::optional<Accept> quoted_match_;
};

}  // namespace plyx::detail
