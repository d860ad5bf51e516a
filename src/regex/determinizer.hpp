// The subset construction.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "grammar/allowance.hpp"
#include "language/interner.hpp"
#include "regex/closure.hpp"

namespace plyx::detail {

struct DfaTooLarge {
    // Where it has few states, but each has a cell for very many classes, no one rule is at fault.
    std::optional<TokenRuleId> culprit;
    bool has_too_many_states;  // else they took too many steps
};

class Determinizer {
public:
    static constexpr std::size_t steps_per_state = 400;

    Determinizer(const Contenders& contenders, const Classes& classes, Match mode,
                 Allowance allowance);

    // For these contenders, in this order. Throws DfaTooLarge.
    Dfa run(std::span<const std::uint32_t> order);

    // For one contender, of any role, as if it were the only rule.
    Dfa run_alone(std::uint32_t contender);

    Allowance allowance() const { return allowance_; }

    // Over all runs.
    const std::vector<Accept>& accepts() const { return accepts_; }
    bool was_cut_short(std::uint32_t contender) const { return closure_.was_cut_short[contender]; }

private:
    void add_state(std::uint32_t id);
    void add_transitions(std::uint32_t id, std::optional<std::uint32_t> only_like);
    std::uint32_t accept_number();
    std::optional<TokenRuleId> find_culprit() const;

    const Contenders& contenders_;
    const Classes& classes_;
    Allowance allowance_;
    Closure closure_;
    std::vector<Accept> accepts_{2};
    std::map<Accept, std::uint32_t> accept_numbers_;

    Dfa dfa_;
    // A state is the class of the last character, as far as a peek can tell, and its threads.
    Interner subsets_;
    std::vector<std::uint32_t> subset_;
    std::vector<std::vector<std::uint32_t>> next_subsets_;  // by class
};

}  // namespace plyx::detail
