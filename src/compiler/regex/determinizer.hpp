// The subset construction (Rabin and Scott 1959), extended for anchors and lookarounds of one
// character. A DFA state remembers the class of the last character for lookbehinds, and where a
// lookahead matters it has a separate result for each class of the next character.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "compiler/regex/closure.hpp"
#include "frontend/resolve/allowance.hpp"
#include "model/language/interner.hpp"

namespace plyx::detail {

struct DfaTooLarge {
    // Empty if no one rule is at fault: the states are few, but each has cells for very many
    // classes.
    std::optional<TokenRuleId> culprit;
    bool has_too_many_states;  // otherwise building them took too many steps
};

class Determinizer {
public:
    static constexpr std::size_t steps_per_state = 400;

    Determinizer(const LexerNfa& lexer, const Classes& classes, Match mode, Allowance allowance);

    // The DFA of these candidates, in this order of preference. Gives nothing if it is too large.
    std::optional<Dfa> run(std::span<const std::uint32_t> order);
    // The DFA of one candidate, of any role, as if it were the only rule.
    std::optional<Dfa> run_alone(std::uint32_t candidate);
    // Says why the last run gave nothing.
    DfaTooLarge explain_failure() const;

    Allowance allowance() const { return allowance_; }

    // These two gather the results of all runs.
    const std::vector<Accept>& accepts() const { return accepts_; }
    bool was_cut_short(std::uint32_t candidate) const { return closure_.was_cut_short[candidate]; }

private:
    void add_state(std::uint32_t id);
    void add_transitions(std::uint32_t id, std::optional<std::uint32_t> only_like);
    std::uint32_t accept_number();
    std::optional<TokenRuleId> find_culprit() const;

    const LexerNfa& lexer_;
    const Classes& classes_;
    Allowance allowance_;
    Closure closure_;
    std::vector<Accept> accepts_{2};
    std::map<Accept, std::uint32_t> accept_numbers_;

    Dfa dfa_;
    bool has_too_many_states_ = false;
    // Each subset is the class of the last character, as far as a peek can tell, and then its
    // threads.
    Interner subsets_;
    std::vector<std::uint32_t> subset_;
    std::vector<std::vector<std::uint32_t>> next_subsets_;  // by class
};

}  // namespace plyx::detail
