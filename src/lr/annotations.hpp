// The first half of IELR(1) (Denny and Malloy 2010): for each LALR state, how the lookaheads of its
// kernel items bear on the contests of the states that it leads to.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "lr/lookaheads.hpp"
#include "lr/resolution.hpp"

namespace plyx::detail {

// Where the terminals that follow a goto come from.
class FollowSources {
public:
    FollowSources(const Grammar& grammar, const Automaton& automaton);

    // Those that follow `symbol` in `state`, however the state was reached.
    ConstBits always(StateId state, NonterminalId symbol) const {
        return always_[gotos_.number(state, symbol)];
    }
    // The items of the kernel whose lookaheads follow it too.
    ConstBits kernel_items(StateId state, NonterminalId symbol) const {
        return kernel_items_[gotos_.number(state, symbol)];
    }

private:
    Gotos gotos_;
    BitRows always_;
    BitRows kernel_items_;
};

struct Annotation {
    // A reduction of the contest. It takes part always, or if one of `items` has the terminal.
    struct Contribution {
        RuleId rule;
        bool always = false;
        std::set<std::uint32_t> items;

        friend auto operator<=>(const Contribution&, const Contribution&) = default;
    };

    TerminalId terminal;
    bool shifts = false;
    std::vector<Contribution> reductions;

    // The move that wins, given the lookaheads of the kernel's items; none if there is no move.
    std::optional<Move> dominant(const Grammar& grammar, const BitRows& lookaheads) const;
    friend auto operator<=>(const Annotation&, const Annotation&) = default;
};

using Annotations = IdVector<StateId, std::set<Annotation>>;

Annotations annotate(const Grammar& grammar, const Automaton& automaton,
                     const Lookaheads& lookaheads, const FollowSources& sources);

}  // namespace plyx::detail
